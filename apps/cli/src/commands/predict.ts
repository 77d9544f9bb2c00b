import type { Command } from 'commander';
import type { PredictOptions } from '../local/predict.js';
import { addReadOptions, decimalNumber, examples, readOptionsOf, repeated } from './options.js';

export function addPredictCommand(program: Command): void {
  const command = program
    .command('predict')
    .summary('score a file with a saved model, without a service')
    .description('Writes CSV with a prediction for each row of the file. Columns are matched by name.')
    .argument('<model>', 'a model saved as JSON')
    .argument('<file>', 'CSV or other delimited text, xlsx, Parquet or JSON; - for stdin')
    .option('-o, --output <file>', 'where to write, instead of stdout')
    .option('--keep <column>', 'pass this column through; repeatable', repeated)
    .option('--interval <share>', 'add intervals that cover this share of actual values', decimalNumber)
    .option('--explain', "add each column's contribution")
    .option('--trees <count>', 'use only the first so many rounds of trees', decimalNumber)
    .option('--json', 'write one JSON object a line instead');
  addReadOptions(command)
    .addHelpText(
      'after',
      examples(
        'coppice predict churn.model.json customers.csv --keep id > scored.csv',
        'coppice predict price.model.json houses.xlsx --interval 0.9 --json | jq .interval',
      ),
    )
    .action(async (model: string, file: string, options: PredictOptions) => {
      await (await import('../local/predict.js')).predict(model, file, options, readOptionsOf(options));
    });
}
