import { holdsNumbers } from '../table.js';
import type { Column, Table } from '../table.js';
import { BOUND_BYTES, missingMark, PACKED_ARRAYS } from './layout.js';
import type { ColumnLayout, Packing, TableLayout } from './layout.js';

const DOUBLES: Packing = { width: 8, scale: 1 };
const LARGEST_SCALE = 1e9;
const LEVELS_PER_PIECE = 256;

/** Appends columns one at a time, so that each can be freed, or sent on, before the next is made. */
export class TableEncoder {
  private readonly columns: ColumnLayout[] = [];
  private offset = 0;

  constructor(private readonly rowCount: Table['rowCount']) {}

  get layout(): TableLayout {
    return { rowCount: this.rowCount, columns: this.columns };
  }

  /** The column's bytes, in pieces that follow those of the column before. */
  *encode(column: Column): Generator<Uint8Array> {
    const { name, type, spelling } = column;
    const levels = holdsNumbers(column) ? [] : column.levels;
    const packing = holdsNumbers(column) ? choosePacking(column.values) : integers(levels.length, 1);
    const packed = holdsNumbers(column)
      ? pack(column.values, packing)
      : new PACKED_ARRAYS[packing.width](column.codes);
    const bounds = new Uint32Array(levels.length + 1);
    levels.forEach((level, code) => (bounds[code + 1] = bounds[code] + Buffer.byteLength(level)));
    const sizes = { levelCount: levels.length, levelBytes: bounds[levels.length] };

    this.columns.push({ name, type, spelling, offset: this.offset, ...packing, ...sizes });
    this.offset += packed.byteLength + bounds.length * BOUND_BYTES + sizes.levelBytes;
    yield new Uint8Array(packed.buffer, packed.byteOffset, packed.byteLength);
    yield new Uint8Array(bounds.buffer);
    for (let code = 0; code < levels.length; code += LEVELS_PER_PIECE) {
      yield Buffer.from(levels.slice(code, code + LEVELS_PER_PIECE).join(''));
    }
  }
}

function integers(largest: number, scale: number): Packing {
  const width = ([1, 2, 4] as const).find((bytes) => largest < -missingMark(bytes));
  return width ? { width, scale } : DOUBLES;
}

/** Most columns were typed with a few decimals, and fit in half the bytes or less without any loss. */
function choosePacking(values: Float64Array): Packing {
  let scale = 1;
  let largest = 0;
  for (let row = 0; row < values.length; row++) {
    const size = Math.abs(values[row]);
    if (Number.isNaN(size)) continue;
    while (Math.floor(size * scale + 0.5) / scale !== size) {
      scale *= 10;
      if (scale > LARGEST_SCALE) return DOUBLES;
    }
    if (size > largest) largest = size;
  }
  return integers(Math.round(largest * scale), scale);
}

function pack(values: Float64Array, { width, scale }: Packing): ArrayBufferView {
  if (width === 8) return values;
  const missing = missingMark(width);
  const packed = new PACKED_ARRAYS[width](values.length);
  for (let row = 0; row < values.length; row++) {
    packed[row] = Number.isNaN(values[row]) ? missing : Math.floor(values[row] * scale + 0.5);
  }
  return packed;
}
