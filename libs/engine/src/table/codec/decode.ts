import { unknownName } from '../input-error.js';
import { MISSING_CODE } from '../table.js';
import type { Column, Table } from '../table.js';
import { BOUND_BYTES, missingMark, PACKED_ARRAYS } from './layout.js';
import type { ColumnLayout, TableLayout } from './layout.js';

/** Fills each target with the stored bytes that begin at its `start`. */
export type FillBytes = (targets: readonly { start: number; bytes: Uint8Array }[]) => Promise<void>;

/** The named columns, in that order, on memory that threads can share. */
export async function decodeTable(
  layout: TableLayout,
  names: readonly string[],
  fill: FillBytes,
): Promise<Table> {
  const { rowCount } = layout;
  const byName = new Map(layout.columns.map((column) => [column.name, column]));
  const reads = names.map((name) => {
    const stored = byName.get(name);
    if (!stored) throw unknownName('column', name, [...byName.keys()]);
    return planColumn(stored, 0, rowCount);
  });
  const levelReads = reads.map(({ stored }) => ({
    start: boundsOffset(stored, rowCount),
    bytes: Buffer.alloc(stored.levelCount && (stored.levelCount + 1) * BOUND_BYTES + stored.levelBytes),
  }));
  await fill([...reads, ...levelReads]);

  const columns = reads.map((read, index): Column => {
    const { name, type, spelling, levelCount } = read.stored;
    const values = unpack(read);
    if (type === 'number' || type === 'datetime') {
      return { name, type, spelling, values: values as Float64Array };
    }
    const levels = decodeLevels(levelReads[index].bytes, levelCount);
    return { name, type, spelling, levels, codes: values as Int32Array };
  });
  return { rowCount, columns };
}

/** [columns][rows] from `firstRow` on, with null for missing. It reads only the levels that it shows. */
export async function decodeCells(
  layout: TableLayout,
  firstRow: number,
  count: number,
  fill: FillBytes,
): Promise<(number | string | null)[][]> {
  const reads = layout.columns.map((stored) => planColumn(stored, firstRow, count));
  await fill(reads);
  const columns = reads.map(unpack);

  const wanted = columns.flatMap((codes, column) => {
    if (codes instanceof Float64Array) return [];
    const start = boundsOffset(layout.columns[column], layout.rowCount);
    return [...new Set(codes)]
      .filter((code) => code !== MISSING_CODE)
      .map((code) => ({
        column,
        code,
        start: start + code * BOUND_BYTES,
        bytes: Buffer.alloc(2 * BOUND_BYTES),
      }));
  });
  await fill(wanted);
  const texts = wanted.map(({ column, code, bytes }) => {
    const stored = layout.columns[column];
    const [from, to] = [bytes.readUInt32LE(0), bytes.readUInt32LE(BOUND_BYTES)];
    const start = boundsOffset(stored, layout.rowCount) + (stored.levelCount + 1) * BOUND_BYTES + from;
    return { column, code, start, bytes: Buffer.alloc(to - from) };
  });
  await fill(texts);

  const levels = columns.map(() => new Map<number, string>());
  for (const { column, code, bytes } of texts) levels[column].set(code, bytes.toString());
  return columns.map((values, column) =>
    values instanceof Float64Array
      ? Array.from(values, (value) => (Number.isNaN(value) ? null : value))
      : Array.from(values, (code) => levels[column].get(code) ?? null),
  );
}

interface ColumnRead {
  readonly stored: ColumnLayout;
  readonly values: Float64Array | Int32Array;
  readonly start: number;
  /** The front of `values`: packed bytes land there, and are widened in place. */
  readonly bytes: Uint8Array;
}

function planColumn(stored: ColumnLayout, firstRow: number, count: number): ColumnRead {
  const values =
    stored.type === 'number' || stored.type === 'datetime'
      ? new Float64Array(new SharedArrayBuffer(count * Float64Array.BYTES_PER_ELEMENT))
      : new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));
  const bytes = new Uint8Array(values.buffer, 0, count * stored.width);
  return { stored, values, start: stored.offset + firstRow * stored.width, bytes };
}

function boundsOffset(stored: ColumnLayout, rowCount: number): number {
  return stored.offset + rowCount * stored.width;
}

/** Goes backwards, so that no packed value is overwritten before it is read. */
function unpack({ stored: { width, scale }, values }: ColumnRead): ColumnRead['values'] {
  if (width === values.BYTES_PER_ELEMENT) return values;
  const packed = new PACKED_ARRAYS[width](values.buffer as ArrayBuffer, 0, values.length);
  const missing = missingMark(width);
  for (let row = values.length - 1; row >= 0; row--) {
    values[row] = packed[row] === missing ? NaN : packed[row] / scale;
  }
  return values;
}

function decodeLevels(bytes: Buffer, count: number): string[] {
  const bound = (code: number): number => (count + 1) * BOUND_BYTES + bytes.readUInt32LE(code * BOUND_BYTES);
  return Array.from({ length: count }, (_, code) => bytes.toString('utf8', bound(code), bound(code + 1)));
}
