import { sortedNumbers } from '../kernels/sorted-numbers.js';

/** The different values of a column, without the missing ones. */
export interface Tally {
  /** Ascending. */
  readonly values: Float64Array;
  /** For each value, how many rows have it or a smaller one. */
  readonly ends: Uint32Array;
}

const MAX_BUCKETS = 1 << 18;

/** Tallies columns of one length. Each tally overwrites the last. */
export class Tallier {
  private readonly values: Float64Array;
  private readonly ends: Uint32Array;

  constructor(rowCount: number) {
    this.values = new Float64Array(rowCount);
    this.ends = new Uint32Array(rowCount);
  }

  tally(column: Float64Array): Tally {
    const distinct = this.count(column) ?? this.sort(column);
    return { values: this.values.subarray(0, distinct), ends: this.ends.subarray(0, distinct) };
  }

  /** Whole numbers and short decimals mostly have a bucket each, and need no sorting. It gives up if not. */
  private count(column: Float64Array): number | undefined {
    let min = Infinity;
    let max = -Infinity;
    for (let row = 0; row < column.length; row++) {
      if (column[row] < min) min = column[row];
      if (column[row] > max) max = column[row];
    }
    const count = Math.min(column.length, MAX_BUCKETS);
    const scale = (count - 1) / (max - min);

    const { values, ends: counts } = this;
    counts.fill(0, 0, count);
    values.fill(NaN, 0, count);
    for (let row = 0; row < column.length; row++) {
      const value = column[row];
      if (Number.isNaN(value)) continue;
      const bucket = ((value - min) * scale) | 0;
      // False both for the same value and for an empty bucket, so that the branch is predictable.
      if (Math.abs(values[bucket] - value) > 0) return undefined;
      values[bucket] = value;
      counts[bucket]++;
    }
    let distinct = 0;
    for (let bucket = 0, end = 0; bucket < count; bucket++) {
      const rows = counts[bucket];
      values[distinct] = values[bucket];
      counts[distinct] = end += rows;
      distinct += (0 - rows) >>> 31; // 1 unless the bucket is empty, without a branch
    }
    return distinct;
  }

  private sort(column: Float64Array): number {
    const sorted = sortedNumbers(column);
    let distinct = 0;
    for (let row = 0; row < sorted.length && !Number.isNaN(sorted[row]); row++) {
      if (row + 1 < sorted.length && sorted[row + 1] === sorted[row]) continue;
      this.values[distinct] = sorted[row];
      this.ends[distinct++] = row + 1;
    }
    return distinct;
  }
}
