import { Loss, type TrainWorkspace } from '../../kernels/train.js';
import { deriveSeed, Random } from '../../table/random.js';
import { binColumns } from '../grow/binning.js';
import { FitTable, OVERRUN } from '../grow/fit-table.js';
import { Grower } from '../grow/grower.js';
import type { GrownTree } from '../grow/grown-tree.js';
import { featuresMeant, rowsMeant, weighRows } from '../grow/training-rows.js';
import type { TreesBuilder } from '../grow/trees-builder.js';
import type { TrainingData } from '../learner.js';
import type { BoostingParams } from '../tree-params.js';
import { CellLayout, MAX_LEVELS } from './cell-layout.js';
import { GradientFinder } from './gradient-finder.js';
import { Gradients } from './gradients.js';
import { Leaves } from './leaves.js';
import { objectiveFor, type Objective } from './objective.js';

export interface BoosterOptions {
  readonly data: TrainingData;
  readonly params: BoostingParams;
  /** Training rows, stopping rows, and any others to predict. */
  readonly rowLists: readonly [Uint32Array, Uint32Array, Uint32Array];
  readonly seed: number;
  /** Receives every tree. */
  readonly builder?: TreesBuilder;
  readonly shouldStop: () => boolean;
}

/** On a smaller table, threads lose more by passing data between their caches than they gain. */
const MIN_HELPED_CELLS = 400_000;

/** Adds rounds of trees, and keeps every row's raw scores up to date. */
export class Booster {
  readonly table: FitTable;
  readonly objective: Objective;
  /** [outputs × stride], on the objective's scale. */
  readonly scores: Float64Array;
  readonly stride: number;
  /** [rounds + 1]. The nodes in the first so many rounds. */
  readonly nodeCounts = [0];
  private readonly grower: Grower;
  private readonly tree: GrownTree;
  private readonly layout: CellLayout;
  private readonly gradients: Gradients;
  private readonly finder: GradientFinder;
  private readonly leaves: Leaves;
  /** The features with more than one code. */
  private readonly usable: number[];
  private readonly featuresPerTree: number;
  /** [training rows]. 1 for those that this round learns from. */
  private readonly drawn: Uint32Array;
  /** Of the first round, so that stopping losses can be compared. */
  private lossParameter?: number;

  constructor(
    workspace: TrainWorkspace,
    private readonly options: BoosterOptions,
  ) {
    const { data, params, rowLists, shouldStop } = options;
    const [trainRows, stoppingRows] = rowLists;
    const minLeafRows = Math.min(rowsMeant(params.min_samples_leaf, trainRows.length), trainRows.length);
    const columns = binColumns(
      data.features,
      { maxBins: params.max_bins, maxLevels: MAX_LEVELS },
      shouldStop,
    );
    const randomThresholds = params.splitter === 'random';
    const table = (this.table = new FitTable(workspace, {
      columns,
      rowLists,
      minLeafRows,
      randomThresholds,
    }));
    const { trainCount, targets, weights } = table;
    weighRows(data, params.class_weight, trainRows, trainRows, table);
    weighRows(data, params.class_weight, trainRows, stoppingRows, {
      targets: targets.subarray(trainCount),
      weights: weights.subarray(trainCount),
    });
    const isWeighted = weights.subarray(0, trainCount).some((weight) => weight !== 1);

    const objective = (this.objective = objectiveFor(params, table, data.target.classCount));
    const outputCount = objective.start.length;
    this.stride = table.rowCount + OVERRUN;
    this.scores = workspace.allocate(Float64Array, outputCount * this.stride);
    objective.start.forEach((score, output) =>
      this.scores.fill(score, output * this.stride, (output + 1) * this.stride),
    );
    this.drawn = workspace.allocate(Uint32Array, params.subsample < 1 ? trainCount : 0);
    workspace.bind({
      loss: objective.loss,
      isWeighted,
      outputCount,
      outputStride: this.stride,
      rawScores: this.scores,
      probabilities: workspace.scratch(objective.loss === Loss.Softmax ? 4 * outputCount * this.stride : 0),
      gradients: workspace.scratch(8 * (trainCount + OVERRUN)),
    });

    const limits = {
      maxDepth: params.max_depth ?? Infinity,
      maxLeaves: params.max_leaf_nodes ?? Infinity,
      minSplitRows: 2,
      minLeafRows,
      minDecrease: 0,
    };
    this.grower = new Grower(table, limits, 1, shouldStop);
    this.tree = this.grower.tree;
    this.usable = [...table.columns.keys()].filter((feature) => table.columns[feature].lows.length > 1);
    this.featuresPerTree = Math.min(
      this.usable.length,
      Math.max(1, Math.round(params.colsample_bytree * this.usable.length)),
    );
    this.layout = new CellLayout(table, this.usable);
    if (this.featuresPerTree === this.usable.length) this.layout.select(this.usable);
    const l2 = params.l2_regularization * objective.hessianFactor;
    const constraints = new Map(Object.entries(params.monotonic_cst ?? {}));
    this.gradients = new Gradients(table, objective.loss);
    this.finder = new GradientFinder(this.tree, this.layout, this.gradients, {
      l2,
      usualWeight: isWeighted ? geometricMean(weights.subarray(0, trainCount)) : 1,
      featureShare: featuresMeant(params.max_features, this.featuresPerTree) / this.featuresPerTree,
      directions: table.columns.map((_, feature) => constraints.get(data.featureNames[feature]) ?? 0),
    });
    table.crew.ownScratch = () => this.finder.threadScratch();
    this.leaves = new Leaves(this.tree, this.finder.units, {
      objective,
      l2,
      learningRate: params.learning_rate,
    });
  }

  get rounds(): number {
    return this.nodeCounts.length - 1;
  }

  addRound(): void {
    const { kernels, trainCount } = this.table;
    const { params, builder } = this.options;
    const seed = deriveSeed(this.options.seed, this.rounds);
    const parameter = this.objective.parameter();
    this.lossParameter ??= parameter;
    if (trainCount * this.featuresPerTree >= MIN_HELPED_CELLS) this.table.crew.muster();
    this.gradients.startRound();
    if (params.subsample < 1)
      kernels.drawShare(this.drawn.byteOffset, trainCount, params.subsample, deriveSeed(seed, -1));
    let nodes = this.nodeCounts[this.rounds];
    for (let output = 0; output < this.objective.start.length; output++) {
      this.finder.startTree(output, parameter);
      this.growTree(deriveSeed(seed, output));
      this.leaves.takeSteps(output);
      nodes += this.tree.size;
      if (!builder) continue;
      this.leaves.describeNodes();
      builder.add(this.tree, this.tree.left);
    }
    this.nodeCounts.push(nodes);
  }

  stoppingLoss(): number {
    const { kernels, trainCount } = this.table;
    return kernels.meanLoss(this.lossParameter!, trainCount, trainCount + this.options.rowLists[1].length);
  }

  private growTree(seed: number): void {
    const { kernels, trainCount, rowCount } = this.table;
    if (this.featuresPerTree < this.usable.length) {
      const drawn = new Random(deriveSeed(seed, -1)).shuffle([...this.usable]).slice(0, this.featuresPerTree);
      this.layout.select(drawn.sort((a, b) => a - b));
    }
    kernels.resetRows(0, rowCount);
    if (this.drawn.length === 0)
      return this.table.withLargeSets(() => this.grower.grow(this.finder, seed, trainCount, trainCount));
    // A draw that misses every row of a tiny table takes them all.
    const learnEnd = kernels.listDrawnRows(this.drawn.byteOffset, trainCount) || trainCount;
    this.grower.grow(this.finder, seed, learnEnd, learnEnd);
  }
}

/** Unlike the mean, it is not carried off by one huge weight. */
function geometricMean(values: Float64Array): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
