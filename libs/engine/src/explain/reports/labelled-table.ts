import { bindInputs, columnsFor } from '../../model/inputs.js';
import type { Input, Model } from '../../model/model.js';
import { InputError } from '../../table/input-error.js';
import { allRows } from '../../table/rows.js';
import { holdsNumbers, MISSING_CODE } from '../../table/table.js';
import type { Table } from '../../table/table.js';
import { type Labelled, selectLabelled } from './sample.js';

/** Another table's rows as a model sees them, without those that lack a target or a weight. */
export function labelTable(model: Model, table: Table, weightColumn?: string): Labelled {
  const levels = model.task === 'classification' ? model.classes.map(String) : undefined;
  const target: Input = { name: model.target, type: levels ? 'category' : 'number', levels };
  const weight: Input[] = weightColumn === undefined ? [] : [{ name: weightColumn, type: 'number' }];
  const [values, weights] = bindInputs([target, ...weight], table).columns.map((column) => column.values);
  const [column] = columnsFor([target], table);
  values.forEach((value, row) => {
    const isMissing = holdsNumbers(column)
      ? Number.isNaN(column.values[row])
      : column.codes[row] === MISSING_CODE;
    if (isMissing || !Number.isNaN(value)) return;
    const label = holdsNumbers(column) ? column.values[row] : column.levels[column.codes[row]];
    throw new InputError(
      `"${model.target}" holds the class "${label}", which the model does not know. Leave those rows out.`,
    );
  });
  const rows = allRows(table.rowCount).filter(
    (row) => !Number.isNaN(values[row]) && (weights?.[row] ?? 1) > 0,
  );
  if (rows.length === 0) throw new InputError(`No row of this dataset has a value in "${model.target}".`);
  const labelled = {
    inputs: bindInputs(model.inputs, table),
    target: { values, weights, classCount: model.classes.length },
  };
  return rows.length === table.rowCount ? labelled : selectLabelled(labelled, rows);
}
