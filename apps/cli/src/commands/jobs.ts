import { type Command, Option } from 'commander';
import type { SaveOptions } from '../remote/download.js';
import type { JobsOptions } from '../remote/jobs.js';
import { addSaveOptions, decimalNumber, examples, urlOption } from './options.js';

export function addJobsCommand(program: Command): void {
  program
    .command('jobs')
    .summary('list the newest jobs, or show, wait for or cancel one')
    .description('Lists the newest jobs, or shows one with its leaderboard, findings and importances.')
    .argument('[id]', 'the job to show')
    .addOption(new Option('--wait', 'wait for its end, and fail unless it succeeds').conflicts('cancel'))
    .option('--cancel', 'stop it; finished trials stay')
    .option('--name <name>', 'list only jobs of this name')
    .option('--limit <count>', 'how many jobs or trials to show', decimalNumber, 20)
    .option('--json', 'print the results as JSON')
    .addOption(urlOption())
    .addHelpText(
      'after',
      examples('coppice jobs', 'coppice jobs ID --wait', "coppice jobs --json | jq '.[0].best'"),
    )
    .action(async (id: string | undefined, options: JobsOptions, command: Command) => {
      if (id === undefined && (options.wait || options.cancel))
        command.error('error: name the job by its id');
      await (await import('../remote/jobs.js')).jobs(id, options);
    });
}

export function addDownloadCommand(program: Command): void {
  const command = program
    .command('download')
    .summary("save a job's best model, in any format")
    .description('Saves a model as JSON, an ES module, an ONNX graph or a C header.')
    .argument('<id>', "a job's, for its best model, or a model's");
  addSaveOptions(command)
    .option('--intervals', 'wait for intervals that are not fitted yet, so that the JSON carries them')
    .option('--json', "print the file's name as JSON")
    .addOption(urlOption())
    .addHelpText(
      'after',
      examples('coppice download ID -o model.onnx', 'coppice download ID --format c --prefix grip'),
    )
    .action(async (id: string, options: SaveOptions) => {
      await (await import('../remote/download.js')).download(id, options);
    });
}
