/**
 * The smallest of the first `count` values at which their cumulative weight reaches `share` of the
 * whole. Quickselect: it takes linear time, and reorders both arrays.
 */
export function weightedQuantile(
  values: Float64Array,
  weights: Float64Array,
  count: number,
  share: number,
): number {
  let wanted = 0;
  for (let i = 0; i < count; i++) wanted += weights[i];
  wanted *= share;
  let start = 0;
  let end = count;
  /** Moves the values below `limit` (or at it, with `ties`) to the front of the stretch. Returns their weight. */
  let frontEnd = 0;
  const moveToFront = (from: number, limit: number, ties: boolean): number => {
    let front = from;
    let frontWeight = 0;
    for (let i = from; i < end; i++) {
      const value = values[i];
      const weight = weights[i];
      const moves = +(ties ? value <= limit : value < limit);
      values[i] = values[front];
      weights[i] = weights[front];
      values[front] = value;
      weights[front] = weight;
      frontWeight += weight * moves;
      front += moves;
    }
    frontEnd = front;
    return frontWeight;
  };
  while (end - start > 1) {
    const pivot = middleOfThree(values[start], values[(start + end) >> 1], values[end - 1]);
    let below = moveToFront(start, pivot, false);
    if (below >= wanted && frontEnd > start) {
      end = frontEnd;
      continue;
    }
    if (frontEnd === start) {
      below = moveToFront(start, pivot, true);
      if (below >= wanted || frontEnd === end || frontEnd === start) return pivot;
    }
    wanted -= below;
    start = frontEnd;
  }
  return values[start];
}

function middleOfThree(a: number, b: number, c: number): number {
  return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
}
