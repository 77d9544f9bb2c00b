import type { ColumnType, Spelling } from '../table.js';

/**
 * A stored table is its columns' bytes, one after another, and a layout that finds them. Every value
 * in a column has the same width, so any rows of any columns can be read alone.
 */
export interface TableLayout {
  readonly rowCount: number;
  readonly columns: readonly ColumnLayout[];
}

/** At `offset`: the packed values; then, for categories, uint32 [levels + 1] bounds and their UTF-8. */
export interface ColumnLayout extends Packing {
  readonly name: string;
  readonly type: ColumnType;
  readonly spelling?: Spelling;
  readonly offset: number;
  readonly levelCount: number;
  readonly levelBytes: number;
}

export interface Packing {
  /** Bytes per value: 8 for doubles, else signed integers whose least value means missing. */
  readonly width: keyof typeof PACKED_ARRAYS;
  /** A value is its integer divided by this power of ten, exactly. */
  readonly scale: number;
}

export const PACKED_ARRAYS = { 1: Int8Array, 2: Int16Array, 4: Int32Array, 8: Float64Array };
export const BOUND_BYTES = Uint32Array.BYTES_PER_ELEMENT;

export function missingMark(width: number): number {
  return -(2 ** (8 * width - 1));
}
