import type { Dataset } from '#contracts/datasets.js';
import type { ColumnProfile } from '#engine/table/profile.js';
import type { Column } from '#engine/table/table.js';
import { Tallier } from '#engine/table/tally.js';
import { describeColumn } from '#ingest/columns/describe-column.js';
import type { Limits } from '#ingest/limits.js';
import type { ReadOptions } from '#ingest/options.js';
import { readTable } from '#ingest/read-table.js';
import { formatDate } from '#engine/table/reading/dates.js';
import { loadCells, storeTable } from '#platform/datasets/stored-table.js';
import { threadBlobs } from '#platform/threads/thread-context.js';

// These run on threads.

export type StoredDataset = Pick<Dataset, 'rowCount' | 'columns' | 'readAs' | 'findings'> & {
  tableBlobId: string;
};

/** The table's blob is left pending. */
export async function readAndStore(file: {
  path: string;
  options: ReadOptions;
  limits: Limits;
}): Promise<StoredDataset> {
  const { table, readAs, findings } = await readTable(file.path, file.options, file.limits);
  const columns: ColumnProfile[] = [];
  function* describedColumns(): Generator<Column> {
    const tallier = new Tallier(table.rowCount);
    for (const column of table.columns) {
      columns.push(describeColumn(column, table.rowCount, tallier));
      yield column;
    }
  }
  const { id: tableBlobId } = await storeTable(threadBlobs, table.rowCount, describedColumns());
  return { rowCount: table.rowCount, columns, readAs, findings, tableBlobId };
}

/** Each row as the JSON text of an object, since an object would not keep the order of columns named by numbers. */
export async function readRowsAsJson(page: {
  blobId: string;
  firstRow: number;
  count: number;
}): Promise<string[]> {
  const { layout, cells } = await loadCells(threadBlobs, page.blobId, page.firstRow, page.count);
  return cells[0].map((_, row) => {
    const fields = layout.columns.map(({ name, type }, column) => {
      const cell = cells[column][row];
      const value = type === 'datetime' && typeof cell === 'number' ? formatDate(cell) : cell;
      return `${JSON.stringify(name)}:${JSON.stringify(value)}`;
    });
    return `{${fields.join(',')}}`;
  });
}
