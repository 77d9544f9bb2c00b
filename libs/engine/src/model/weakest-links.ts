import { Heap } from '../table/heap.js';
import { LEAF, type Trees } from './trees.js';

export interface PruningStep {
  /** The cost of a leaf from which this subtree is the best, on scikit-learn's scale. */
  readonly alpha: number;
  readonly leaves: number;
  /** The weighted mean impurity of its leaves. */
  readonly impurity: number;
}

export interface WeakestLinks {
  /** From the whole tree at alpha 0 to the root alone. */
  readonly steps: PruningStep[];
  /** [the tree's nodes]. The alpha from which a node is no longer split; 0 for a leaf. */
  readonly pruneAlphas: Float64Array;
}

/** Cost-complexity pruning (Breiman and others, 1984): cuts the branch that gains least per leaf, until none is left. */
export function weakestLinks(trees: Trees, tree: number): WeakestLinks {
  const start = trees.starts[tree];
  const size = trees.starts[tree + 1] - start;
  const isSplit = (node: number): boolean => trees.feature[start + node] !== LEAF;
  const cost = (node: number): number =>
    (trees.weight[start + node] * trees.impurity[start + node]) / trees.weight[start];
  const parents = new Int32Array(size).fill(-1);
  const leaves = new Int32Array(size).fill(1);
  const gains = new Float64Array(size);
  const strength = (node: number): number => gains[node] / (leaves[node] - 1);
  const links = new Heap();
  for (let node = size - 1; node >= 0; node--) {
    if (!isSplit(node)) continue;
    const left = trees.left[start + node];
    parents[left] = parents[left + 1] = node;
    leaves[node] = leaves[left] + leaves[left + 1];
    gains[node] = cost(node) - cost(left) - cost(left + 1) + gains[left] + gains[left + 1];
    links.push(node, -strength(node));
  }

  const pruneAlphas = new Float64Array(size);
  const isGone = new Uint8Array(size);
  const steps: PruningStep[] = [];
  let alpha = 0;
  const addStep = (): number =>
    steps.push({ alpha, leaves: leaves[0], impurity: Math.max(0, cost(0) - gains[0]) });
  for (addStep(); links.size > 0;) {
    const queuedStrength = -links.topPriority;
    const node = links.pop();
    if (isGone[node]) continue;
    // Cutting a weaker link below only strengthens this one, so it can be queued again when it comes up.
    if (strength(node) > queuedStrength) {
      links.push(node, -strength(node));
      continue;
    }
    alpha = Math.max(alpha, strength(node));
    for (const open = [node]; open.length > 0;) {
      const below = open.pop()!;
      if (!isSplit(below) || isGone[below]) continue;
      isGone[below] = 1;
      pruneAlphas[below] = alpha;
      open.push(trees.left[start + below], trees.left[start + below] + 1);
    }
    const lostGain = gains[node];
    const lostLeaves = leaves[node] - 1;
    for (let above = node; above >= 0; above = parents[above]) {
      gains[above] -= lostGain;
      leaves[above] -= lostLeaves;
    }
    addStep();
  }
  return { steps, pruneAlphas };
}
