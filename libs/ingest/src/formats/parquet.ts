import { asyncBufferFromFile, parquetMetadataAsync, parquetScan, parquetSchema } from 'hyparquet';
import type { AsyncBuffer, FileMetaData, ParquetParsers } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { Instant } from '../cells/cell.js';
import type { Cell } from '../cells/cell.js';
import { nameColumns } from '../layout/names.js';
import { checkLimit } from '../limits.js';
import { damaged } from './source.js';
import type { ReadRequest, Source } from './source.js';

const ROWS_PER_PAUSE = 1024;

const parsers: Partial<ParquetParsers> = {
  dateFromDays: (days) => new Instant(days * 86_400),
  timestampFromMilliseconds: (time) => new Instant(Number(time) / 1e3),
  timestampFromMicroseconds: (time) => new Instant(Number(time) / 1e6),
  timestampFromNanoseconds: (time) => new Instant(Number(time / 1000n) / 1e6),
};

export async function openParquet({ path, limits }: ReadRequest): Promise<Source> {
  const file = withinBounds(await asyncBufferFromFile(path));
  const { metadata, keys } = await readFooter(file).catch(damaged('Parquet file'));
  const expectedRows = Number(metadata.num_rows);
  const unpackedBytes = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  checkLimit(limits, 'bytes', unpackedBytes);
  checkLimit(limits, 'rows', expectedRows);
  checkLimit(limits, 'cells', expectedRows * keys.length);

  return {
    names: nameColumns(keys),
    readAs: { format: 'parquet' },
    findings: [],
    expectedRows,
    async *read(table) {
      const scan = await parquetScan({ file, metadata, compressors, parsers }).catch(damaged('Parquet file'));
      for (const range of scan.ranges) {
        const columns: ArrayLike<Cell>[] = [];
        for (const [index, column] of keys.entries()) {
          const reading = table.columns[index] && scan.readColumn({ column, ...range });
          columns.push((await reading?.catch(damaged('Parquet file'))) ?? []);
        }
        const rowCount = range.rowEnd - range.rowStart;
        for (let first = 0; first < rowCount; first += ROWS_PER_PAUSE) {
          table.addColumns(columns, first, Math.min(first + ROWS_PER_PAUSE, rowCount));
          yield table.rowCount;
        }
      }
    },
  };
}

async function readFooter(file: AsyncBuffer): Promise<{ metadata: FileMetaData; keys: string[] }> {
  const metadata = await parquetMetadataAsync(file);
  return { metadata, keys: parquetSchema(metadata).children.map(({ element }) => element.name) };
}

/** A damaged footer can point anywhere. The library reads ahead, and would leave such a failure unhandled. */
function withinBounds(file: AsyncBuffer): AsyncBuffer {
  const { byteLength } = file;
  return {
    byteLength,
    slice: (start, end = byteLength) =>
      start >= 0 && start < end && end <= byteLength ? file.slice(start, end) : new ArrayBuffer(0),
  };
}
