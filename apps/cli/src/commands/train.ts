import { type Command, Option } from 'commander';
import type { TrainOptions } from '../remote/train.js';
import {
  addReadOptions,
  addSaveOptions,
  decimalNumber,
  examples,
  readOptionsOf,
  repeated,
  urlOption,
} from './options.js';

export function addTrainCommand(program: Command): void {
  const command = program
    .command('train')
    .summary('tune on a table, and save the best model')
    .description(
      'Tunes on a table, prints the leaderboard, findings and importances, and saves the best model.',
    )
    .argument('<file>', 'CSV or other delimited text, xlsx, Parquet or JSON; - for stdin')
    .requiredOption('-t, --target <column>', 'the column to predict')
    .option('--name <name>', 'a name for the job and its model');
  addSaveOptions(command)
    .option('--json', 'print the results as JSON')
    .addOption(urlOption())
    .helpOption('-h, --help', 'show this help')

    .optionsGroup('The search:')
    .option('--time-limit <seconds>', 'default: 60 for the automatic search', decimalNumber)
    .option('--max-trials <count>', 'without a time limit, the result is repeatable', decimalNumber)
    .option('--metric <name>', 'default: log_loss for classes, rmse for numbers')
    .addOption(
      new Option('--task <task>', 'default: by the target').choices(['classification', 'regression']),
    )
    .option('--positive-class <label>', 'for metrics such as recall')
    .option('--algorithm <name>', 'fit this with its defaults instead of searching; repeatable', repeated)
    .option('--seed <number>', 'default: 0', decimalNumber)
    .option('--request <json>', 'any other fields of POST /v1/jobs, such as a grid, or a file of them')

    .optionsGroup('Columns and rows:')
    .option('--feature <column>', 'learn only from these; repeatable', repeated)
    .option('--exclude <column>', 'do not learn from this; repeatable', repeated)
    .option('--weight-column <column>', "the rows' weights")
    .option('--exposure-column <column>', 'the exposure of each count')
    .option('--folds <count>', 'default: 5', decimalNumber)
    .option('--group-column <column>', 'keep rows that share its value in one fold')
    .option('--time-column <column>', 'always test on later rows')
    .option('--test-fraction <share>', 'set rows aside for one final score', decimalNumber);
  addReadOptions(command)
    .option('--categorical <column>', 'read it as categories; repeatable', repeated)
    .option('--numeric <column>', 'read it as numbers; repeatable', repeated)
    .option('--datetime <column>', 'read it as dates; repeatable', repeated)
    .addHelpText(
      'after',
      examples(
        'coppice train penguins.csv --target species',
        'coppice train sales.xlsx -t units --time-column week --time-limit 300 -o sales.onnx',
        `coppice train penguins.csv -t species --request '{"models": [{"algorithm": "tree", "params": {"max_depth": [2, 4]}}]}'`,
      ),
    )
    .action(async (file: string, options: TrainOptions) => {
      const { train } = await import('../remote/train.js');
      await train(file, options, readOptionsOf(options));
    });
}
