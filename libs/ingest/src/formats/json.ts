import { InputError } from '#engine/table/input-error.js';
import type { Cell } from '../cells/cell.js';
import { nameColumns } from '../layout/names.js';
import { checkLimit } from '../limits.js';
import { jsonRecords } from './json-records.js';
import type { ReadRequest, Source } from './source.js';
import type { TextFile } from './text-file.js';

/** Any record may bring a new key, so a first pass collects the columns. */
export async function openJson(file: TextFile, { limits }: ReadRequest): Promise<Source> {
  const columnOf = new Map<string, number>();
  let expectedRows = 0;
  let hasPlainValue = false;
  for await (const records of jsonRecords(file.pieces(), limits)) {
    for (const record of records) {
      for (const key in record) if (!columnOf.has(key)) columnOf.set(key, columnOf.size);
      hasPlainValue ||= Object.values(record).some((value) => value === null || typeof value !== 'object');
    }
    checkLimit(limits, 'columns', columnOf.size);
    checkLimit(limits, 'rows', (expectedRows += records.length));
    checkLimit(limits, 'cells', expectedRows * columnOf.size);
  }
  if (expectedRows > 0 && !hasPlainValue) {
    throw new InputError(
      'The JSON is not a list of records. Write one object for each row, as in [{"a": 1}, {"a": 2}]; ' +
        'in pandas, use orient="records".',
    );
  }

  return {
    names: nameColumns([...columnOf.keys()]),
    readAs: { format: 'json' },
    findings: [],
    expectedRows,
    async *read(table) {
      const cells = new Array<Cell>(columnOf.size);
      for await (const records of jsonRecords(file.pieces(), limits)) {
        for (const record of records) {
          cells.fill(null);
          for (const key in record) cells[columnOf.get(key) as number] = record[key];
          table.addRow(cells);
        }
        yield table.rowCount;
      }
    },
  };
}
