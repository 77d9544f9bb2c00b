import { withTrainWorkspace } from '../../kernels/train.js';

/** [rows]. The slot and the value of each row's entry in one part of a matrix. */
export interface Entries {
  readonly slots: Int32Array;
  readonly entries: Float64Array;
}

/** A matrix that is never built. It is a sum of parts, in each of which a row has one entry. */
export interface SlotMatrix {
  readonly rowCount: number;
  readonly slotCount: number;
  readonly partCount: number;
  /** Writes the entries of rows [start, end) to the front of `into`. */
  read(part: number, start: number, end: number, into: Entries): void;
}

/** Rows × width that stay in the cache while one part after another passes over them. */
const STRETCH = { numbers: 4096, fewestRows: 256 };

/** [rows × width], from [slots × width]. */
export function times(matrix: SlotMatrix, bySlot: Float64Array): Float64Array {
  const byRow = new Float64Array(matrix.rowCount * (bySlot.length / matrix.slotCount));
  multiply(matrix, 'addToRows', bySlot, byRow);
  return byRow;
}

/** [slots × width], from [rows × width]. */
export function transposeTimes(matrix: SlotMatrix, byRow: Float64Array): Float64Array {
  const bySlot = new Float64Array(matrix.slotCount * (byRow.length / matrix.rowCount));
  multiply(matrix, 'addToSlots', bySlot, byRow);
  return bySlot;
}

function multiply(
  matrix: SlotMatrix,
  kernel: 'addToRows' | 'addToSlots',
  bySlot: Float64Array,
  byRow: Float64Array,
): void {
  const width = bySlot.length / matrix.slotCount;
  const stretch = Math.max(STRETCH.fewestRows, Math.floor(STRETCH.numbers / width));
  withTrainWorkspace((workspace) => {
    const slots = workspace.allocate(Int32Array, stretch);
    const [entries, ownRows, ownSlots] = [stretch, stretch * width, bySlot.length].map((length) =>
      workspace.allocate(Float64Array, length),
    );
    const into = { slots, entries };
    const add = workspace.kernels[kernel];
    ownSlots.set(bySlot);
    for (let start = 0; start < matrix.rowCount; start += stretch) {
      const count = Math.min(stretch, matrix.rowCount - start);
      ownRows.set(byRow.subarray(start * width, (start + count) * width));
      for (let part = 0; part < matrix.partCount; part++) {
        matrix.read(part, start, start + count, into);
        add(slots.byteOffset, entries.byteOffset, count, width, ownSlots.byteOffset, ownRows.byteOffset);
      }
      if (kernel === 'addToRows') byRow.set(ownRows.subarray(0, count * width), start * width);
    }
    if (kernel === 'addToSlots') bySlot.set(ownSlots);
  });
}
