import type { Random } from '../table/random.js';
import { predictionWidth, type Target } from '../table/target.js';

/** What a split of the rows must respect. */
export interface SplitBasis {
  /** Classes are spread evenly. */
  readonly target: Pick<Target, 'values' | 'classCount'>;
  /** [rows]. Rows of one group stay together. */
  readonly groups?: Int32Array;
  /** [rows]. Never NaN. Tests are on later rows. */
  readonly times?: Float64Array;
}

function stratumOf({ target }: SplitBasis, row: number): number {
  return target.classCount > 0 ? target.values[row] : 0;
}

/** The rows of each class in random order; one list for regression. */
export function shuffledStrata(basis: SplitBasis, rows: Uint32Array, random: Random): number[][] {
  const strata = Array.from({ length: predictionWidth(basis.target) }, (): number[] => []);
  for (const row of rows) strata[stratumOf(basis, row)].push(row);
  return strata.map((stratum) => random.shuffle(stratum));
}

export function rowsByGroup(groups: Int32Array, rows: Uint32Array): number[][] {
  const members = new Map<number, number[]>();
  for (const row of rows) {
    const group = members.get(groups[row]);
    if (group) group.push(row);
    else members.set(groups[row], [row]);
  }
  return [...members.values()];
}

/**
 * Deals whole groups into parts of about the given shares, each to the part that is shortest of the
 * group's classes. No part stays empty while another holds two groups.
 * @returns [all rows of the basis]. Each dealt row's part.
 */
export function dealGroups(
  basis: SplitBasis,
  groups: readonly number[][],
  shares: readonly number[],
  random: Random,
): Int32Array {
  const width = predictionWidth(basis.target);
  const classSizes = new Float64Array(width);
  for (const group of groups) for (const row of group) classSizes[stratumOf(basis, row)]++;
  // Large groups go first so that small ones can even things out; the jitter makes repeats differ.
  const order = groups
    .map((rows) => ({ rows, priority: rows.length * (0.5 + random.uniform()) }))
    .sort((a, b) => b.priority - a.priority);
  const parts = shares.map((share, index) => ({ index, share, size: 0, filled: new Float64Array(width) }));
  const partOf = new Int32Array(basis.target.values.length);
  order.forEach(({ rows }, dealt) => {
    const empty = parts.filter((part) => part.size === 0);
    const open = empty.length >= order.length - dealt ? empty : parts;
    const crowding = open.map(({ filled, share }) =>
      rows.reduce((sum, row) => {
        const stratum = stratumOf(basis, row);
        return sum + (filled[stratum] + rows.length / 2) / (share * classSizes[stratum]);
      }, 0),
    );
    const least = Math.min(...crowding);
    const part = open.filter((_, at) => crowding[at] === least).reduce((a, b) => (b.size < a.size ? b : a));
    part.size += rows.length;
    for (const row of rows) {
      part.filled[stratumOf(basis, row)]++;
      partOf[row] = part.index;
    }
  });
  return partOf;
}

/** The times at which a later block may start, each with the number of rows before it. */
export function timeCuts(times: Float64Array): { time: number; before: number }[] {
  const sorted = times.slice().sort();
  const cuts = [];
  for (let before = 1; before < sorted.length; before++) {
    if (sorted[before] > sorted[before - 1]) cuts.push({ time: sorted[before], before });
  }
  return cuts;
}
