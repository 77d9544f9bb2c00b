import type { FeatureColumn, FeatureTable } from '../table/features.js';
import { InputError } from '../table/input-error.js';
import { gather } from '../table/rows.js';
import { holdsNumbers, MISSING_CODE } from '../table/table.js';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table.js';
import type { Input } from './model.js';

const MOST_NAMES_LISTED = 10;

/** What a model remembers of a column: the categories or the range found in `rows`. */
export function describeInput(column: Column, rows: Uint32Array): Input {
  const { name, type, spelling } = column;
  if (!holdsNumbers(column)) {
    const seen = new Uint8Array(column.levels.length);
    for (const row of rows) if (column.codes[row] !== MISSING_CODE) seen[column.codes[row]] = 1;
    return { name, type, spelling, levels: column.levels.filter((_, code) => seen[code]) };
  }
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < rows.length; i++) {
    const value = column.values[rows[i]];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return low <= high ? { name, type, spelling, range: [low, high] } : { name, type, spelling };
}

/** The table's column for each input, found by name. */
export function columnsFor(inputs: readonly Pick<Input, 'name'>[], table: Table): Column[] {
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  const absent = inputs.map(({ name }) => name).filter((name) => !byName.has(name));
  if (absent.length > 0) throw absentColumns(absent);
  return inputs.flatMap(({ name }) => byName.get(name) ?? []);
}

export function absentColumns(names: readonly string[]): InputError {
  const listed = names
    .slice(0, MOST_NAMES_LISTED)
    .map((name) => `"${name}"`)
    .join(', ');
  const rest = names.length > MOST_NAMES_LISTED ? ` and ${names.length - MOST_NAMES_LISTED} more` : '';
  return new InputError(`The model needs the column ${listed}${rest}. Add it, empty where it is unknown.`);
}

/** One column for each input, with categories in the model's own codes. Without `rows`, all rows. */
export function bindInputs(inputs: readonly Input[], table: Table, rows?: Uint32Array): FeatureTable {
  return {
    rowCount: rows?.length ?? table.rowCount,
    columns: columnsFor(inputs, table).map((column, index) => bindInput(inputs[index], column, rows)),
  };
}

/** The given rows of a table of inputs or features. */
export function selectRows(table: FeatureTable, rows: Uint32Array): FeatureTable {
  return {
    rowCount: rows.length,
    columns: table.columns.map(({ values, levelCount }) => ({ values: gather(values, rows), levelCount })),
  };
}

/** A view of consecutive rows. */
export function sliceRows(table: FeatureTable, first: number, most: number): FeatureTable {
  const end = Math.min(first + most, table.rowCount);
  return {
    rowCount: end - first,
    columns: table.columns.map(({ values, levelCount }) => ({
      values: values.subarray(first, end),
      levelCount,
    })),
  };
}

const codesByLevels = new WeakMap<readonly string[], Map<string, number>>();

/** Each level's code. It is built once, since one row must not pay for thousands of levels. */
export function levelCodes(levels: readonly string[]): ReadonlyMap<string, number> {
  let codes = codesByLevels.get(levels);
  if (!codes) codesByLevels.set(levels, (codes = new Map(levels.map((level, code) => [level, code]))));
  return codes;
}

function bindInput({ levels }: Input, column: Column, rows?: Uint32Array): FeatureColumn {
  if (levels) return { values: recode(column, levelCodes(levels), rows), levelCount: levels.length };
  const { values } = holdsNumbers(column) ? column : emptyAsNumbers(column);
  return { values: rows ? gather(values, rows) : values, levelCount: 0 };
}

function recode(column: Column, codes: ReadonlyMap<string, number>, rows?: Uint32Array): Float64Array {
  if (holdsNumbers(column)) {
    const values = rows ? gather(column.values, rows) : column.values;
    return values.map((value) => (Number.isNaN(value) ? NaN : (codes.get(String(value)) ?? NaN)));
  }
  const known = new Float64Array(column.levels.map((level) => codes.get(level) ?? NaN));
  const values = new Float64Array(rows?.length ?? column.codes.length);
  for (let i = 0; i < values.length; i++) {
    const code = column.codes[rows ? rows[i] : i];
    values[i] = code === MISSING_CODE ? NaN : known[code];
  }
  return values;
}

function emptyAsNumbers({ name, levels, codes }: CategoryColumn): Pick<NumberColumn, 'values'> {
  if (levels.length === 0) return { values: new Float64Array(codes.length).fill(NaN) };
  const word = levels.find((level) => Number.isNaN(Number(level))) ?? levels[0];
  throw new InputError(
    `The model reads "${name}" as numbers or dates, but here it holds text such as "${word}".`,
  );
}
