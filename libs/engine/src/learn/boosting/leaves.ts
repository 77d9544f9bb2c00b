import { Loss } from '../../kernels/train.js';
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

/** Gives a grown tree its values, from exact sums rather than from its histograms. */
export class Leaves {
  private readonly sums: Float64Array;
  /** [nodes] */
  private readonly meanGradient: Float64Array;

  constructor(
    private readonly tree: GrownTree,
    private readonly bounds: readonly Pick<NodeUnits, 'lowest' | 'highest'>[],
    private readonly options: LeafOptions,
  ) {
    this.sums = tree.table.workspace.allocate(Float64Array, 2);
    this.meanGradient = new Float64Array(tree.capacity);
  }

  /** Sets each leaf's value, and adds it to the scores of all its rows. */
  takeSteps(output: number): void {
    const { tree, bounds, sums } = this;
    const { kernels } = tree.table;
    const { objective, l2, learningRate, scores } = this.options;
    const largest = objective.link === 'identity' ? Infinity : LARGEST_LOG_STEP;
    for (let node = 0; node < tree.size; node++) {
      if (!tree.isLeaf(node)) continue;
      const start = tree.start[node];
      const end = tree.end[node];
      kernels.sumGradients(start, end, sums.byteOffset);
      this.meanGradient[node] = sums[0];
      const newton = sums[0] === 0 ? 0 : -sums[0] / (sums[1] + l2);
      const step = objective.leafStep
        ? objective.leafStep(scores, start, end) * (sums[1] / (sums[1] + l2))
        : newton;
      const value = clamp(
        learningRate * clamp(step, bounds[node].lowest, bounds[node].highest),
        -largest,
        largest,
      );
      kernels.addToScores(output, start, end, value);
      kernels.addToScores(output, tree.passingStart[node], tree.passingEnd[node], value);
      tree.value[node] = value * objective.unit;
    }
  }

  /** Completes the tree for a model. A node's impurity is the variance of its rows' gradients. */
  describeNodes(): void {
    const { tree, sums, meanGradient } = this;
    const { weight, impurity, value } = tree;
    const { objective } = this.options;
    const unit = objective.loss === Loss.Quantile ? 1 : objective.unit;
    for (let node = tree.size - 1; node >= 0; node--) {
      if (tree.isLeaf(node)) {
        tree.table.kernels.sumSquares(tree.start[node], tree.end[node], sums.byteOffset);
        weight[node] = sums[0];
        meanGradient[node] *= unit / sums[0];
        impurity[node] = Math.max(0, (sums[1] / sums[0]) * unit ** 2 - meanGradient[node] ** 2);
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
