import { NO_CHILD, type GrownTree } from '../grow/grown-tree.js';

/** Limits that can be applied to a tree after it is grown. */
export interface Cut {
  readonly maxDepth: number;
  readonly minSplitRows: number;
  /** The cost of a leaf, in impurity per unit of the root's weight. */
  readonly alpha: number;
}

/** An alpha taken from the pruning path must prune its own step, whichever way it was rounded. */
const TIE = 1 + 1e-10;

/** Cuts a grown tree back in any number of ways, without changing it. */
export class Cutter {
  /** [nodes]. After `cut`: each node's left child, or NO_CHILD. */
  readonly children: Int32Array;
  /** [nodes]. What each subtree gains beyond the cost of its leaves. */
  private readonly profit: Float64Array;

  constructor(private readonly tree: GrownTree) {
    this.children = new Int32Array(tree.capacity);
    this.profit = new Float64Array(tree.capacity);
  }

  cut({ maxDepth, minSplitRows, alpha }: Cut): void {
    const { tree, children, profit } = this;
    const leafCost = alpha * tree.weight[0] * TIE;
    const cost = (node: number): number => tree.weight[node] * tree.impurity[node];
    for (let node = tree.size - 1; node >= 0; node--) {
      const left =
        tree.depth[node] < maxDepth && tree.samples(node) >= minSplitRows ? tree.left[node] : NO_CHILD;
      children[node] = left;
      if (alpha === 0) continue;
      profit[node] =
        left === NO_CHILD
          ? 0
          : Math.max(
              0,
              cost(node) - cost(left) - cost(left + 1) - leafCost + profit[left] + profit[left + 1],
            );
      if (profit[node] === 0) children[node] = NO_CHILD;
    }
  }

  /** Visits the leaves of the last cut. Returns the number of nodes in it. */
  eachLeaf(visit: (node: number) => void): number {
    let nodes = 0;
    for (const open = [0]; open.length > 0; nodes++) {
      const node = open.pop()!;
      const left = this.children[node];
      if (left === NO_CHILD) visit(node);
      else open.push(left + 1, left);
    }
    return nodes;
  }
}
