import { rawScores } from './losses';
import { Span } from './span';
import { rows, targets, weights } from './table';

/** Writes target − score and the weight of rows[start, end). */
export function listResiduals(start: i32, end: i32, values: Span<f64>, valueWeights: Span<f64>): void {
  const order = rows.from(start);
  const rowTargets = targets;
  const rowScores = rawScores;
  const rowWeights = weights;
  for (let i = 0; i < end - start; i++) {
    const row = order[i];
    values[i] = rowTargets[row] - rowScores[row];
    valueWeights[i] = rowWeights[row];
  }
}

// @inline
function sumLanes(two: v128): f64 {
  return f64x2.extract_lane(two, 0) + f64x2.extract_lane(two, 1);
}

/** Packs the values below the pivot, or above it, to the front. Returns their count. */
// @inline
function keepSide(values: Span<f64>, valueWeights: Span<f64>, count: i32, pivot: f64, below: bool): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const value = values[i];
    values[kept] = value;
    valueWeights[kept] = valueWeights[i];
    kept += i32(below ? value < pivot : value > pivot);
  }
  return kept;
}

/**
 * The smallest value at which the cumulative weight reaches `share` of the whole. Quickselect: it takes
 * linear time, and overwrites both arrays and one entry past them.
 */
export function weightedQuantile(values: Span<f64>, valueWeights: Span<f64>, count: i32, share: f64): f64 {
  let wanted = NaN;
  while (count > 1) {
    const first = values[0];
    const middle = values[count >> 1];
    const pivot = max(min(first, middle), min(max(first, middle), values[count - 1]));
    // Weighing first and moving afterwards takes no swap and no branch.
    const pivots = f64x2.splat(pivot);
    let belows = f64x2.splat(0);
    let aboves = belows;
    let wholes = belows;
    let i = 0;
    valueWeights[count] = 0;
    do {
      const two = v128.load(values.address(i));
      const twoWeights = v128.load(valueWeights.address(i));
      belows = f64x2.add(belows, v128.and(twoWeights, f64x2.lt(two, pivots)));
      aboves = f64x2.add(aboves, v128.and(twoWeights, f64x2.gt(two, pivots)));
      wholes = f64x2.add(wholes, twoWeights);
      i += 2;
    } while (i < count);
    const below = sumLanes(belows);
    const above = sumLanes(aboves);
    const upToPivot = sumLanes(wholes) - above;
    if (isNaN(wanted)) wanted = share * sumLanes(wholes);
    if (below > 0 && below >= wanted) {
      count = keepSide(values, valueWeights, count, pivot, true);
    } else if (above > 0 && upToPivot < wanted) {
      wanted -= upToPivot;
      count = keepSide(values, valueWeights, count, pivot, false);
    } else {
      return pivot;
    }
  }
  return values[0];
}
