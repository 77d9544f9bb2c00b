import { Loss } from '../../kernels/train.js';
import { pieceStart } from '../crew/kernel-crew.js';
import type { GrownTree } from '../grow/grown-tree.js';
import type { NodeUnits } from './node-search.js';
import type { Objective } from './objective.js';

export interface LeafOptions {
  readonly objective: Objective;
  readonly l2: number;
  readonly learningRate: number;
  readonly scores: Float64Array;
}

/**
 * Behind an exponential link, Newton's step for a rare class or count overshoots without bound. No
 * tree may multiply odds or rates by more than e to this power.
 */
const LARGEST_LOG_STEP = 3;
/** The calls for more would not fit one letter to a helper. */
const MAX_SHARED_LEAVES = 4096;
/** What a row costs here, in additions to a cell. */
const LEAF_CELLS = 2;

/** Gives a grown tree its values, from exact sums rather than from its histograms. */
export class Leaves {
  /** [nodes × 2]. What the kernels last summed over each leaf. */
  private readonly sums: Float64Array;
  /** [nodes] */
  private readonly meanGradient: Float64Array;

  constructor(
    private readonly tree: GrownTree,
    private readonly bounds: readonly Pick<NodeUnits, 'lowest' | 'highest'>[],
    private readonly options: LeafOptions,
  ) {
    this.sums = tree.table.workspace.allocate(Float64Array, 2 * tree.capacity);
    this.meanGradient = new Float64Array(tree.capacity);
  }

  /** Sets each leaf's value, and adds it to the scores of all its rows. */
  takeSteps(output: number): void {
    const { tree, sums } = this;
    const { crew, trainCount } = tree.table;
    const leaves: number[] = [];
    for (let node = 0; node < tree.size; node++) if (tree.isLeaf(node)) leaves.push(node);
    const pieces = leaves.length > MAX_SHARED_LEAVES ? 1 : crew.piecesFor(LEAF_CELLS * trainCount);
    crew.share(pieces, (kernels, piece) => {
      for (const leaf of leaves) {
        const owner = Math.floor((pieces * (tree.start[leaf] + tree.end[leaf])) / (2 * tree.end[0]));
        if (owner === piece)
          kernels.sumGradients(tree.start[leaf], tree.end[leaf], sums.byteOffset + 16 * leaf);
      }
    });
    const steps = leaves.map((leaf) => this.stepOf(leaf));
    // A leaf's rows ascend, so the same part of every leaf keeps a thread to its own part of the scores.
    crew.share(pieces, (kernels, piece) => {
      const add = (start: number, end: number, step: number): void =>
        kernels.addToScores(
          output,
          pieceStart(start, end, piece, pieces),
          pieceStart(start, end, piece + 1, pieces),
          step,
        );
      leaves.forEach((leaf, i) => {
        add(tree.start[leaf], tree.end[leaf], steps[i]);
        add(tree.passingStart[leaf], tree.passingEnd[leaf], steps[i]);
      });
    });
    leaves.forEach((leaf, i) => (tree.value[leaf] = steps[i] * this.options.objective.unit));
  }

  private stepOf(leaf: number): number {
    const { tree } = this;
    const { objective, l2, learningRate, scores } = this.options;
    const gradient = this.sums[2 * leaf];
    const hessian = this.sums[2 * leaf + 1];
    const newton = gradient === 0 ? 0 : -gradient / (hessian + l2);
    const step = objective.leafStep
      ? objective.leafStep(scores, tree.start[leaf], tree.end[leaf]) * (hessian / (hessian + l2))
      : newton;
    const largest = objective.link === 'identity' ? Infinity : LARGEST_LOG_STEP;
    return clamp(
      learningRate * clamp(step, this.bounds[leaf].lowest, this.bounds[leaf].highest),
      -largest,
      largest,
    );
  }

  /** Completes the tree for a model. A node's impurity is the variance of its rows' gradients. */
  describeNodes(): void {
    const { tree, sums, meanGradient } = this;
    const { weight, impurity, value } = tree;
    const { objective } = this.options;
    const unit = objective.loss === Loss.Quantile ? 1 : objective.unit;
    for (let node = tree.size - 1; node >= 0; node--) {
      if (tree.isLeaf(node)) {
        const gradient = sums[2 * node];
        tree.table.kernels.sumSquares(tree.start[node], tree.end[node], sums.byteOffset + 16 * node);
        weight[node] = sums[2 * node];
        meanGradient[node] = (unit * gradient) / weight[node];
        impurity[node] = Math.max(
          0,
          (sums[2 * node + 1] / weight[node]) * unit ** 2 - meanGradient[node] ** 2,
        );
        continue;
      }
      const left = tree.left[node];
      weight[node] = weight[left] + weight[left + 1];
      const share = weight[left] / weight[node];
      const mix = (values: Float64Array): number => share * values[left] + (1 - share) * values[left + 1];
      value[node] = mix(value);
      impurity[node] =
        mix(impurity) + share * (1 - share) * (meanGradient[left] - meanGradient[left + 1]) ** 2;
      meanGradient[node] = mix(meanGradient);
    }
  }
}

function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}
