import { Loss } from '../../kernels/train.js';
import { pieceStart, type SharedKernels } from '../crew/kernel-crew.js';
import type { GrownTree } from '../grow/grown-tree.js';
import type { NodeUnits } from './node-units.js';
import type { Objective } from './objective.js';

export interface LeafOptions {
  readonly objective: Objective;
  readonly l2: number;
  readonly learningRate: number;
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
  /** [nodes]. On the objective's scale. */
  private readonly steps: Float64Array;
  private readonly leaves: number[] = [];
  private readonly unit: number;
  private readonly largestStep: number;
  private readonly leafStep: Objective['leafStep'];

  constructor(
    private readonly tree: GrownTree,
    private readonly bounds: readonly Pick<NodeUnits, 'lowest' | 'highest'>[],
    private readonly options: LeafOptions,
  ) {
    this.sums = tree.table.workspace.allocate(Float64Array, 2 * tree.capacity);
    this.meanGradient = new Float64Array(tree.capacity);
    this.steps = new Float64Array(tree.capacity);
    this.unit = options.objective.unit;
    this.largestStep = options.objective.link === 'identity' ? Infinity : LARGEST_LOG_STEP;
    this.leafStep = options.objective.leafStep;
  }

  /** Sets each leaf's value, and adds it to the scores of all its rows. */
  takeSteps(output: number): void {
    const { tree, leaves, steps } = this;
    const { crew, trainCount } = tree.table;
    leaves.length = 0;
    for (let node = 0; node < tree.size; node++) if (tree.isLeaf(node)) leaves.push(node);
    const pieces = leaves.length > MAX_SHARED_LEAVES ? 1 : crew.piecesFor(LEAF_CELLS * trainCount);
    crew.share(pieces, (kernels, piece) => this.sumGradients(kernels, piece, pieces));
    for (const leaf of leaves) {
      steps[leaf] = this.stepOf(leaf);
      tree.value[leaf] = steps[leaf] * this.unit;
    }
    crew.share(pieces, (kernels, piece) => this.addSteps(kernels, output, piece, pieces));
  }

  /** Of the leaves whose middle row lies in this piece. */
  private sumGradients(kernels: SharedKernels, piece: number, pieces: number): void {
    const { start, end } = this.tree;
    const sums = this.sums.byteOffset;
    for (const leaf of this.leaves) {
      const owner = Math.floor((pieces * (start[leaf] + end[leaf])) / (2 * end[0]));
      if (owner === piece) kernels.sumGradients(start[leaf], end[leaf], sums + 16 * leaf);
    }
  }

  private stepOf(leaf: number): number {
    const { tree, leafStep, largestStep } = this;
    const { l2, learningRate } = this.options;
    const gradient = this.sums[2 * leaf];
    const hessian = this.sums[2 * leaf + 1];
    const newton = gradient === 0 ? 0 : -gradient / (hessian + l2);
    const step = leafStep ? leafStep(tree.start[leaf], tree.end[leaf]) * (hessian / (hessian + l2)) : newton;
    return clamp(
      learningRate * clamp(step, this.bounds[leaf].lowest, this.bounds[leaf].highest),
      -largestStep,
      largestStep,
    );
  }

  /** A leaf's rows ascend, so the same part of every leaf keeps a thread to its own part of the scores. */
  private addSteps(kernels: SharedKernels, output: number, piece: number, pieces: number): void {
    const { start, end, passingStart, passingEnd } = this.tree;
    for (const leaf of this.leaves) {
      for (let isPassing = 0; isPassing < 2; isPassing++) {
        const from = (isPassing ? passingStart : start)[leaf];
        const to = (isPassing ? passingEnd : end)[leaf];
        kernels.addToScores(
          output,
          pieceStart(from, to, piece, pieces),
          pieceStart(from, to, piece + 1, pieces),
          this.steps[leaf],
        );
      }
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
