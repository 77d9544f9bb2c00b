import { Random } from '../table/random.js';
import { gather } from '../table/rows.js';
import { dealGroups, rowsByGroup, shuffledStrata, type SplitBasis, timeCuts } from './dealing.js';
import { type Fold, splitRows } from './folds.js';

/**
 * Sets about `fraction` of `rows` aside: the latest, or whole groups, or else a share of each class
 * that leaves it a row to learn from. `test` is empty where the rows cannot be parted.
 */
export function holdOut(basis: SplitBasis, rows: Uint32Array, fraction: number, seed: number): Fold {
  const { times, groups } = basis;
  const random = new Random(seed);
  if (times) {
    const miss = ({ before }: { before: number }): number => Math.abs(before - (1 - fraction) * rows.length);
    const none = { time: Infinity, before: Infinity };
    const cut = timeCuts(gather(times, rows)).reduce((a, b) => (miss(b) < miss(a) ? b : a), none);
    return splitRows(rows, (row) => times[row] >= cut.time);
  }
  if (groups) {
    const members = rowsByGroup(groups, rows);
    if (members.length < 2) return splitRows(rows, () => false);
    const partOf = dealGroups(basis, members, [1 - fraction, fraction], random);
    return splitRows(rows, (row) => partOf[row] === 1);
  }
  const aside = new Uint8Array(basis.target.values.length);
  // What rounding leaves owed carries over from class to class, so that the total comes out right.
  let owed = 0;
  for (const stratum of shuffledStrata(basis, rows, random)) {
    owed += fraction * stratum.length;
    const taken = Math.max(0, Math.min(Math.ceil(owed - 1e-9), stratum.length - 1));
    for (let at = 0; at < taken; at++) aside[stratum[at]] = 1;
    owed -= taken;
  }
  return splitRows(rows, (row) => aside[row] === 1);
}
