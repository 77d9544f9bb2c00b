/** The different values of a column, without the missing ones. */
export interface Tally {
  /** Ascending. */
  readonly values: Float64Array;
  /** For each value, how many rows have it or a smaller one. */
  readonly ends: Uint32Array;
}

const INSERTION_SORT_LENGTH = 24;
const MAX_BUCKETS = 1 << 18;
/** Values that are still crowded after this many rounds are too skewed for buckets. */
const BUCKET_ROUNDS = 2;

/** A value's bucket is `((value - min) * scale) | 0`. */
interface Buckets {
  readonly count: number;
  readonly min: number;
  readonly scale: number;
}

/** Tallies columns of one length, several times faster than the built-in sort. Each tally overwrites the last. */
export class Tallier {
  private readonly values: Float64Array;
  private readonly ends: Uint32Array;

  constructor(rowCount: number) {
    this.values = new Float64Array(rowCount);
    this.ends = new Uint32Array(rowCount);
  }

  tally(column: Float64Array): Tally {
    const buckets = bucketsFor(column);
    const distinct = this.count(column, buckets) ?? this.sort(column, buckets);
    return { values: this.values.subarray(0, distinct), ends: this.ends.subarray(0, distinct) };
  }

  /** Whole numbers and short decimals mostly have a bucket each, and need no sorting. It gives up if not. */
  private count(column: Float64Array, { count, min, scale }: Buckets): number | undefined {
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

  private sort(column: Float64Array, buckets: Buckets): number {
    const sorted = sortByBuckets(column, buckets, this.values, BUCKET_ROUNDS);
    let distinct = 0;
    for (let row = 0; row < sorted.length; row++) {
      if (row + 1 < sorted.length && sorted[row + 1] === sorted[row]) continue;
      sorted[distinct] = sorted[row];
      this.ends[distinct++] = row + 1;
    }
    return distinct;
  }
}

function bucketsFor(values: Float64Array): Buckets {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  const count = Math.min(values.length, MAX_BUCKETS);
  return { count, min, scale: (count - 1) / (max - min) };
}

function sortByBuckets(
  values: Float64Array,
  { count, min, scale }: Buckets,
  room: Float64Array,
  rounds: number,
): Float64Array {
  // Each bucket's start, which becomes its end as it fills.
  const cursors = new Uint32Array(count + 1);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isNaN(values[i])) cursors[(((values[i] - min) * scale) | 0) + 1]++;
  }
  for (let bucket = 0; bucket < count; bucket++) cursors[bucket + 1] += cursors[bucket];
  const sorted = room.subarray(0, cursors[count]);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isNaN(values[i])) sorted[cursors[((values[i] - min) * scale) | 0]++] = values[i];
  }

  for (let bucket = 0, start = 0; bucket < count; start = cursors[bucket++]) {
    if (cursors[bucket] - start <= INSERTION_SORT_LENGTH) continue;
    const crowded = sorted.subarray(start, cursors[bucket]);
    if (crowded.every((value) => value === crowded[0])) continue;
    if (rounds > 1) sortByBuckets(crowded.slice(), bucketsFor(crowded), crowded, rounds - 1);
    else crowded.sort();
  }
  // No value is far from its place by now.
  insertionSort(sorted);
  return sorted;
}

function insertionSort(values: Float64Array): void {
  for (let next = 1; next < values.length; next++) {
    const value = values[next];
    let place = next;
    for (; place > 0 && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
}
