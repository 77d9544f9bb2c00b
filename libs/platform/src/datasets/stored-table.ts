import { setImmediate } from 'node:timers/promises';
import { decodeCells, decodeTable, type FillBytes } from '#engine/table/codec/decode.js';
import { TableEncoder } from '#engine/table/codec/encode.js';
import type { TableLayout } from '#engine/table/codec/layout.js';
import type { Column, Table } from '#engine/table/table.js';
import type { BlobStore, StoredBlob } from '../blobs/blob-store.js';

// A table's blob holds its columns, then their layout as JSON, then the length of that JSON.
const LENGTH_BYTES = 4;
/** Reading this many bytes in vain costs less than another query. */
const BRIDGED_GAP_BYTES = 2 ** 14;

/** Encodes as it stores, so call it on a thread. The blob is pending until it is published. */
export function storeTable(
  blobs: BlobStore,
  rowCount: number,
  columns: Iterable<Column>,
): Promise<StoredBlob> {
  async function* pieces(): AsyncGenerator<Uint8Array> {
    const encoder = new TableEncoder(rowCount);
    for (const column of columns) {
      yield* encoder.encode(column);
      // Lets a full chunk leave, so that Postgres stores it while the next column is worked on.
      await setImmediate();
    }
    const layout = Buffer.from(JSON.stringify(encoder.layout));
    yield layout;
    yield new Uint8Array(Uint32Array.of(layout.length).buffer);
  }
  return blobs.write(pieces());
}

/** The named columns, in that order, on memory that threads can share. Call it on a thread. */
export async function loadTable(blobs: BlobStore, blobId: string, names: readonly string[]): Promise<Table> {
  return decodeTable(await loadLayout(blobs, blobId), names, fillFrom(blobs, blobId));
}

/** [columns][rows] of up to `count` rows, with null for missing. */
export async function loadCells(
  blobs: BlobStore,
  blobId: string,
  firstRow: number,
  count: number,
): Promise<{ layout: TableLayout; cells: (number | string | null)[][] }> {
  const layout = await loadLayout(blobs, blobId);
  const available = Math.max(Math.min(count, layout.rowCount - firstRow), 0);
  return { layout, cells: await decodeCells(layout, firstRow, available, fillFrom(blobs, blobId)) };
}

async function loadLayout(blobs: BlobStore, blobId: string): Promise<TableLayout> {
  const end = (await blobs.size(blobId)) - LENGTH_BYTES;
  const length = (await blobs.read(blobId, end, end + LENGTH_BYTES)).readUInt32LE();
  return JSON.parse((await blobs.read(blobId, end - length, end)).toString()) as TableLayout;
}

/** Neighbouring targets share one pass over the blob, so that many small columns cost few queries. */
function fillFrom(blobs: BlobStore, blobId: string): FillBytes {
  return async (unordered) => {
    const targets = unordered.filter(({ bytes }) => bytes.length > 0).sort((a, b) => a.start - b.start);
    const endOf = (index: number): number => targets[index].start + targets[index].bytes.length;
    for (let next = 0; next < targets.length;) {
      let last = next;
      let end = endOf(last);
      while (last + 1 < targets.length && targets[last + 1].start <= end + BRIDGED_GAP_BYTES) {
        end = Math.max(end, endOf(++last));
      }
      let position = targets[next].start;
      for await (const part of blobs.stream(blobId, position, end)) {
        for (let index = next; index <= last && targets[index].start < position + part.length; index++) {
          const { start, bytes } = targets[index];
          if (endOf(index) <= position) continue;
          bytes.set(
            part.subarray(Math.max(start - position, 0), endOf(index) - position),
            Math.max(position - start, 0),
          );
        }
        position += part.length;
        while (next < last && endOf(next) <= position) next++;
      }
      next = last + 1;
    }
  };
}
