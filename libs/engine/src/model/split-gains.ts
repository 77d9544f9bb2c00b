import { LEAF, treeCount, type Trees } from './trees.js';

/** [features]. How much the splits on each lowered the weighted impurity. */
export function splitGains(trees: Trees, featureCount: number): Float64Array {
  const { starts, feature, left, weight, impurity } = trees;
  const gains = new Float64Array(featureCount);
  const burden = (node: number): number => weight[node] * impurity[node];
  for (let tree = 0; tree < treeCount(trees); tree++) {
    for (let node = starts[tree]; node < starts[tree + 1]; node++) {
      if (feature[node] === LEAF) continue;
      const child = starts[tree] + left[node];
      gains[feature[node]] += burden(node) - burden(child) - burden(child + 1);
    }
  }
  return gains;
}
