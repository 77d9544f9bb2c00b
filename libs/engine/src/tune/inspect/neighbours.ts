import { shuffledStrata } from '../../metrics/dealing.js';
import type { FeatureColumn } from '../../table/features.js';
import { Random } from '../../table/random.js';
import { allRows } from '../../table/rows.js';
import type { Target } from '../../table/target.js';

/** Up to `count` rows, with as many of each class as it has, so that a rare class is not drowned. */
export function balancedSample(target: Target, count: number, seed: number): number[] {
  const random = new Random(seed);
  const strata = shuffledStrata({ target }, allRows(target.values.length), random);
  return random.shuffle(strata.flatMap((stratum) => stratum.slice(0, Math.ceil(count / strata.length))));
}

/**
 * The share of the target's variation that one column explains on its own, from 1 down to about 0.
 * Rows are put in the column's order, and each is guessed to have its neighbour's target.
 * @param sample In random order.
 */
export function explainedShare(
  { values, levelCount }: FeatureColumn,
  target: Target,
  sample: readonly number[],
): number {
  const keyOf = (row: number): number => (Number.isNaN(values[row]) ? Number.MAX_VALUE : values[row]);
  const ordered = sample.toSorted((a, b) => keyOf(a) - keyOf(b));
  const rate = (row: number): number => target.values[row] / (target.exposure?.[row] ?? 1);
  const distance = (a: number, b: number): number =>
    target.classCount > 0 ? Number(rate(a) !== rate(b)) : (rate(a) - rate(b)) ** 2;
  let byChance = 0;
  let byNeighbour = 0;
  let pairs = 0;
  for (let at = 1; at < sample.length; at++) {
    byChance += distance(sample[at - 1], sample[at]);
    // Two different categories are no neighbours.
    if (levelCount > 0 && keyOf(ordered[at - 1]) !== keyOf(ordered[at])) continue;
    byNeighbour += distance(ordered[at - 1], ordered[at]);
    pairs++;
  }
  if (pairs < sample.length / 3 || byChance === 0) return 0;
  // Even a number that parts the classes perfectly has a boundary between each two.
  const boundaries = levelCount === 0 && target.classCount > 0 ? target.classCount - 1 : 0;
  return 1 - (byNeighbour - boundaries) / pairs / (byChance / (sample.length - 1));
}
