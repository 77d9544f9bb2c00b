import { InputError } from '../../table/input-error.js';
import type { ColumnProfile } from '../../table/profile.js';
import {
  type CategoryColumn,
  type Column,
  holdsNumbers,
  MISSING_CODE,
  type Table,
} from '../../table/table.js';

/** A job's rows. Those of a test dataset come last. */
export interface Source {
  readonly table: Table;
  /** How many rows are the job's own dataset's. */
  readonly ownRows: number;
}

const READ_AS = { number: 'numeric', datetime: 'datetime', category: 'categorical', text: 'categorical' };

/** Refuses a test dataset that lacks one of the columns, or holds another kind of value in it. */
export function checkTestColumns(used: readonly ColumnProfile[], test: readonly ColumnProfile[]): void {
  const byName = new Map(test.map((column) => [column.name, column]));
  for (const { name, type } of used) {
    const other = byName.get(name);
    if (!other) throw new InputError(`The test dataset lacks the column "${name}".`, '/test/datasetId');
    if (other.distinct > 0 && READ_AS[other.type] !== READ_AS[type]) {
      throw new InputError(
        `"${name}" is a ${type} column, but ${other.type} in the test dataset. Upload that again with ${READ_AS[type]}=${name}.`,
        '/test/datasetId',
      );
    }
  }
}

/** A column that the test table lacks, or leaves empty, is missing in its rows. */
export function joinTables(table: Table, test?: Table): Source {
  if (!test) return { table, ownRows: table.rowCount };
  const rowCount = table.rowCount + test.rowCount;
  const byName = new Map(test.columns.map((column) => [column.name, column]));
  const columns = table.columns.map((column): Column => {
    const more = byName.get(column.name);
    if (!holdsNumbers(column))
      return joinCategories(column, more && !holdsNumbers(more) ? more : undefined, rowCount);
    const values = new Float64Array(rowCount).fill(NaN);
    values.set(column.values);
    if (more && holdsNumbers(more)) values.set(more.values, table.rowCount);
    return { ...column, values };
  });
  return { table: { rowCount, columns }, ownRows: table.rowCount };
}

function joinCategories(column: CategoryColumn, more: CategoryColumn | undefined, rowCount: number): Column {
  const levels = [...new Set([...column.levels, ...(more?.levels ?? [])])].sort();
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const recoded = (part: CategoryColumn): Int32Array => {
    const joined = part.levels.map((level) => codeOf.get(level));
    return part.codes.map((code) => joined[code] ?? MISSING_CODE);
  };
  const codes = new Int32Array(rowCount).fill(MISSING_CODE);
  codes.set(recoded(column));
  if (more) codes.set(recoded(more), column.codes.length);
  return { ...column, levels, codes };
}
