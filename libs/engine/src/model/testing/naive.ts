import type { FeatureTable } from '../../table/features.js';
import { Random } from '../../table/random.js';
import { selectRows } from '../inputs.js';
import type { TreeMember } from '../member.js';
import { LEAF, SplitKind, type Trees } from '../trees.js';

export function naiveGoesLeft(trees: Trees, node: number, value: number) {
  const threshold = trees.threshold[node];
  if (trees.kind[node] === SplitKind.Category) {
    return trees.setCodes.slice(trees.setStarts[threshold], trees.setStarts[threshold + 1]).includes(value);
  }
  return Number.isNaN(value) ? trees.kind[node] === SplitKind.NumberMissingLeft : value <= threshold;
}

/** One row's raw scores. A split on a feature that is not known averages its sides by training weight. */
export function naiveScores(
  member: TreeMember,
  features: FeatureTable,
  row: number,
  { rounds = member.roundWeights.length, isKnown = (feature: number): boolean => feature >= 0 } = {},
) {
  const { trees, base, treesPerRound, roundWeights } = member;
  const valueOf = (root: number, node: number, k: number): number => {
    const feature = trees.feature[node];
    if (feature === LEAF) return trees.value[node * trees.width + k];
    const left = root + trees.left[node];
    if (isKnown(feature))
      return valueOf(
        root,
        naiveGoesLeft(trees, node, features.columns[feature].values[row]) ? left : left + 1,
        k,
      );
    const share = trees.weight[left] / (trees.weight[left] + trees.weight[left + 1]);
    return share * valueOf(root, left, k) + (1 - share) * valueOf(root, left + 1, k);
  };
  const sums = base.map(() => 0);
  for (let tree = 0; tree < rounds * treesPerRound; tree++) {
    for (let k = 0; k < trees.width; k++) {
      const root = trees.starts[tree];
      sums[trees.width === 1 ? tree % base.length : k] +=
        roundWeights[Math.floor(tree / treesPerRound)] * valueOf(root, root, k);
    }
  }
  const divisor = member.combine === 'mean' ? roundWeights.slice(0, rounds).reduce((a, b) => a + b) : 1;
  return Array.from(base, (start, k) => start + sums[k] / divisor);
}

/** More rows, drawn from the given ones. */
export function resample(table: FeatureTable, count: number) {
  const random = new Random(count);
  return selectRows(
    table,
    Uint32Array.from({ length: count }, () => random.below(table.rowCount)),
  );
}

export function expectNear(got: ArrayLike<number>, want: ArrayLike<number>, tolerance = 1e-9) {
  expect(got.length).toBe(want.length);
  const gaps = Array.from(got, (value, i) => Math.abs(value - want[i]) / Math.max(1, Math.abs(want[i])));
  expect(gaps.reduce((a, b) => Math.max(a, b), 0)).toBeLessThan(tolerance);
}

export const SEEDS = [0, 1, 2, 3, 4, 5];
