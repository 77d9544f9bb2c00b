import type { FeatureTable } from '../table/features.js';
import type { TreeMember } from './member.js';
import { leafOf } from './route.js';

/** From the first round up to, but without, the last. */
export interface RoundRange {
  readonly from: number;
  readonly to: number;
}

/** Adds the rounds' weighted leaf values to `sums` [rows × raw scores], tree after tree. */
export function addRounds(
  member: TreeMember,
  features: FeatureTable,
  rounds: RoundRange,
  sums: Float64Array,
): void {
  const { trees, treesPerRound, roundWeights } = member;
  const { width, value } = trees;
  const scores = member.base.length;
  const columns = features.columns.map(({ values }) => values);
  for (let tree = rounds.from * treesPerRound; tree < rounds.to * treesPerRound; tree++) {
    const root = trees.starts[tree];
    const weight = roundWeights[Math.floor(tree / treesPerRound)];
    const first = width === 1 ? tree % scores : 0;
    for (let row = 0; row < features.rowCount; row++) {
      const leaf = leafOf(trees, root, root, columns, row);
      for (let k = 0; k < width; k++) sums[row * scores + first + k] += weight * value[leaf * width + k];
    }
  }
}
