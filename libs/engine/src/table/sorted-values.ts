const INSERTION_SORT_LENGTH = 24;
const MAX_BUCKETS = 1 << 18;
/** Values that are still crowded after this many rounds are too skewed for buckets. */
const BUCKET_ROUNDS = 2;

/**
 * The values that are not missing, ascending, at the front of `room`. Several times faster than the
 * built-in sort alone.
 */
export function sortedValues(
  values: Float64Array,
  room: Float64Array = new Float64Array(values.length),
): Float64Array {
  return sortByBuckets(values, room, BUCKET_ROUNDS);
}

function sortByBuckets(values: Float64Array, room: Float64Array, rounds: number): Float64Array {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  const bucketCount = Math.min(values.length, MAX_BUCKETS);
  const scale = (bucketCount - 1) / (max - min);

  // Each bucket's start, which becomes its end as it fills.
  const cursors = new Uint32Array(bucketCount + 1);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isNaN(values[i])) cursors[(((values[i] - min) * scale) | 0) + 1]++;
  }
  for (let bucket = 0; bucket < bucketCount; bucket++) cursors[bucket + 1] += cursors[bucket];
  const sorted = room.subarray(0, cursors[bucketCount]);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isNaN(values[i])) sorted[cursors[((values[i] - min) * scale) | 0]++] = values[i];
  }
  if (min === max) return sorted;

  for (let bucket = 0, start = 0; bucket < bucketCount; start = cursors[bucket++]) {
    const end = cursors[bucket];
    if (end - start <= INSERTION_SORT_LENGTH) continue;
    const crowded = sorted.subarray(start, end);
    if (rounds > 1) sortByBuckets(crowded.slice(), crowded, rounds - 1);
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
