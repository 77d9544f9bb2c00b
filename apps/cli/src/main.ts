#!/usr/bin/env node
import { Command } from 'commander';
import { InputError } from '#engine/table/input-error.js';
import { SetupError } from '#platform/settings/setup-error.js';
import { VERSION } from '#platform/settings/package-root.js';
import { addBackupCommands } from './commands/backup.js';
import { addKeyCommands } from './commands/keys.js';
import { addServerCommands } from './commands/servers.js';

const program = new Command('coppice')
  .description('Tunes decision trees, forests and boosting on your tables.')
  .version(VERSION);
addServerCommands(program);
addKeyCommands(program);
addBackupCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError || error instanceof SetupError)) throw error;
  program.error(error.message);
}
