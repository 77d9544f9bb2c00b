#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '#platform/settings/package-root.js';
import { addBackupCommands } from './commands/backup.js';
import { addDownloadCommand, addJobsCommand } from './commands/jobs.js';
import { addKeyCommands } from './commands/keys.js';
import { examples } from './commands/options.js';
import { addPredictCommand } from './commands/predict.js';
import { addServerCommands } from './commands/servers.js';
import { addTrainCommand } from './commands/train.js';
import { reportFailure } from './terminal/failure.js';

const WRONG_USAGE = 2;

const program = new Command('coppice')
  .description('Tunes decision trees, forests and boosting on your tables.')
  .version(VERSION)
  .exitOverride(({ exitCode }) => process.exit(exitCode && WRONG_USAGE))
  .addHelpText(
    'after',
    examples(
      'coppice train table.csv --target price',
      'coppice predict table.model.json new.csv',
      'coppice serve',
    ),
  );
addTrainCommand(program);
addPredictCommand(program);
addJobsCommand(program);
addDownloadCommand(program);
addServerCommands(program);
addKeyCommands(program);
addBackupCommands(program);

await program.parseAsync().catch((error: unknown) => process.exit(reportFailure(error)));
