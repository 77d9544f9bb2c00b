import { Item } from './items';
import { node, pairs, termOf, weightOf } from './node';
import { Span, unbound } from './span';

/** [rows]. The absolute deviation from their median of the items before each boundary, and after it. */
export let leftDeviations = unbound<Span<f64>>();
export let rightDeviations = unbound<Span<f64>>();
/** [rows + 2]. Scratch: a list of the remaining rows in order of target, numbered from 1. */
export let lowerRows = unbound<Span<i32>>();
export let higherRows = unbound<Span<i32>>();

/** The items are single rows. */
export function fillDeviations(list: Item, count: i32): void {
  removeInTurn(list, count, 1, rightDeviations.from(1));
  removeInTurn(list.at(count - 1), count, -1, leftDeviations.from(count - 1));
}

/** A row's (weight, weight × target). */
// @inline
function momentsOf(row: i32): v128 {
  const pair = pairs[row - 1];
  return f64x2(weightOf(pair), weightOf(pair) * termOf(pair));
}

/**
 * Takes the items out one by one, noting the deviation of those that remain. A removal moves the
 * median by about one row, so the whole pass is linear.
 */
function removeInTurn(first: Item, count: i32, step: i32, deviations: Span<f64>): void {
  for (let row = 1; row <= count; row++) {
    lowerRows[row] = row - 1;
    higherRows[row] = row + 1;
  }
  let median = 1;
  let below = f64x2.splat(0);
  let remaining = f64x2(node.weight, node.sum);
  for (let i = 0; i < count - 1; i++) {
    const row = i32(first.at(i * step).term) + 1;
    const lower = lowerRows[row];
    const higher = higherRows[row];
    higherRows[lower] = higher;
    lowerRows[higher] = lower;
    const moments = momentsOf(row);
    remaining = f64x2.sub(remaining, moments);
    below = f64x2.sub(below, v128.and(moments, i32x4.splat(-i32(row < median))));
    if (row == median) {
      median = higher <= count ? higher : lower;
      if (median == lower) below = f64x2.sub(below, momentsOf(lower));
    }
    const half = weightOf(remaining) / 2;
    while (weightOf(below) > half && lowerRows[median] > 0) {
      median = lowerRows[median];
      below = f64x2.sub(below, momentsOf(median));
    }
    while (weightOf(below) + weightOf(pairs[median - 1]) < half && higherRows[median] <= count) {
      below = f64x2.add(below, momentsOf(median));
      median = higherRows[median];
    }
    const balance = f64x2.sub(remaining, f64x2.add(below, below));
    deviations[i * step] = termOf(balance) - termOf(pairs[median - 1]) * weightOf(balance);
  }
}
