import { InputError } from '../../table/input-error.js';
import { type Column, holdsNumbers, MISSING_CODE, type Table } from '../../table/table.js';
import type { ResolvedTuning } from '../request/tuning.js';

/** The columns that are not features, each as [table rows] with NaN for missing. */
export interface RoleValues {
  readonly target: Float64Array;
  readonly weights?: Float64Array;
  readonly exposure?: Float64Array;
  readonly times?: Float64Array;
  readonly givenFolds?: Float64Array;
  /** Rows without a group form one, since they may belong together. */
  readonly groups?: Int32Array;
}

export function columnNamed(table: Table, name: string): Column {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (!column) throw new Error(`The column "${name}" was not loaded.`);
  return column;
}

export function roleValues(table: Table, request: ResolvedTuning): RoleValues {
  const read = <Values>(name: string | undefined, convert: (column: Column) => Values): Values | undefined =>
    name === undefined ? undefined : convert(columnNamed(table, name));
  const { groupColumn, timeColumn, foldColumn } = request.cv;
  return {
    target: numbersOrCodes(columnNamed(table, request.target)),
    weights: read(request.weightColumn, (column) => numbers(column, '/weightColumn')),
    exposure: read(request.exposureColumn, (column) => numbers(column, '/exposureColumn')),
    times: read(timeColumn, (column) => numbers(column, '/cv/timeColumn')),
    givenFolds: read(foldColumn, numbersOrCodes),
    groups: read(groupColumn, groupCodes),
  };
}

function numbers(column: Column, pointer: string): Float64Array {
  if (holdsNumbers(column)) return column.values;
  throw new InputError(
    `"${column.name}" holds text such as "${column.levels[0]}". Upload the table again with this column as numeric or datetime.`,
    pointer,
  );
}

function numbersOrCodes(column: Column): Float64Array {
  if (holdsNumbers(column)) return column.values;
  const values = new Float64Array(column.codes);
  for (let row = 0; row < values.length; row++) if (values[row] === MISSING_CODE) values[row] = NaN;
  return values;
}

function groupCodes(column: Column): Int32Array {
  const codeOf = new Map<number, number>();
  return Int32Array.from(numbersOrCodes(column), (value) => {
    if (!codeOf.has(value)) codeOf.set(value, codeOf.size);
    return codeOf.get(value) ?? 0;
  });
}
