import type { TrainWorkspace } from '../../kernels/train.js';
import { InputError } from '../../table/input-error.js';
import { predictionWidth } from '../../table/target.js';
import type { BinnedColumn } from '../grow/binning.js';
import { FitTable } from '../grow/fit-table.js';
import { Grower } from '../grow/grower.js';
import type { GrownTree } from '../grow/grown-tree.js';
import {
  checkClassWeight,
  featuresMeant,
  rowsMeant,
  rowsWithWeight,
  weighRows,
  type Labels,
} from '../grow/training-rows.js';
import type { TrainingData } from '../learner.js';
import type { TreeParams } from '../tree-params.js';
import { ImpurityFinder } from './impurity-finder.js';

export interface CartOptions {
  readonly columns: readonly BinnedColumn[];
  readonly labels: Labels;
  readonly rows: Uint32Array;
  readonly heldOut: Uint32Array;
  readonly params: TreeParams;
  /** Whether every distinct number has a code of its own. */
  readonly isExact: boolean;
  readonly randomThresholds: boolean;
  readonly shouldStop: () => boolean;
}

/** 63 subsets. Binned trees come in numbers, and make do with ordering the levels. */
const EXHAUSTIVE_LEVELS = 7;

/** Grows classification and regression trees on one set of rows, as often as asked. */
export class Cart {
  readonly table: FitTable;
  readonly tree: GrownTree;
  /** [training rows]. Their indices in the data, in the table's order. */
  readonly trainRows: Uint32Array;
  readonly featuresPerSplit: number;
  private readonly grower: Grower;
  private readonly finder: ImpurityFinder;

  constructor(workspace: TrainWorkspace, options: CartOptions) {
    const { columns, labels, params, randomThresholds, shouldStop } = options;
    const rows = rowsWithWeight(labels, options.rows);
    const { values, classCount } = labels.target;
    this.trainRows =
      params.criterion === 'absolute_error' ? rows.toSorted((a, b) => values[a] - values[b]) : rows;
    const limits = {
      maxDepth: params.max_depth ?? Infinity,
      maxLeaves: params.max_leaf_nodes ?? Infinity,
      minSplitRows: rowsMeant(params.min_samples_split, rows.length),
      minLeafRows: rowsMeant(params.min_samples_leaf, rows.length),
      minDecrease: params.min_impurity_decrease,
    };
    this.table = new FitTable(workspace, {
      columns,
      rowLists: [this.trainRows, options.heldOut],
      minLeafRows: Math.min(limits.minLeafRows, rows.length),
      randomThresholds,
    });
    weighRows(labels, params.class_weight, rows, this.trainRows, this.table);
    this.grower = new Grower(this.table, limits, predictionWidth(labels.target), shouldStop);
    this.tree = this.grower.tree;
    this.featuresPerSplit = featuresMeant(params.max_features, columns.length);
    this.finder = new ImpurityFinder(this.tree, {
      criterion: params.criterion,
      classCount,
      featuresPerSplit: this.featuresPerSplit,
      exhaustiveLevels: options.isExact ? EXHAUSTIVE_LEVELS : 0,
    });
  }

  /** Grows a tree on every training row, with the table's current weights. */
  grow(seed: number, isPartial = false): void {
    const { kernels, rowCount, trainCount } = this.table;
    kernels.resetRows(0, rowCount);
    this.grower.grow(this.finder, seed, trainCount, trainCount, isPartial);
  }

  /** Grows a tree on the rows whose count is above 0. With `passOthers`, the rest pass through it. */
  growOnDrawn(seed: number, counts: Uint32Array, passOthers: boolean, isPartial: boolean): void {
    const { kernels, rowCount, trainCount } = this.table;
    const drawn = kernels.listDrawnRows(counts.byteOffset, trainCount);
    kernels.resetRows(trainCount, rowCount);
    this.grower.grow(this.finder, seed, drawn, passOthers ? drawn : trainCount, isPartial);
  }
}

const CLASS_CRITERIA: readonly string[] = ['gini', 'entropy', 'log_loss'];

export function checkTreeParams({ criterion, class_weight }: TreeParams, data: TrainingData): void {
  const { classCount, exposure, values } = data.target;
  const refuse = (reason: string): never => {
    throw new InputError(`The criterion "${criterion}" ${reason}.`, '/criterion');
  };
  if (classCount > 0 && !CLASS_CRITERIA.includes(criterion))
    refuse('is for numbers. For classes, use gini or entropy');
  if (classCount === 0 && CLASS_CRITERIA.includes(criterion)) {
    refuse('is for classes. For numbers, use squared_error, absolute_error or poisson');
  }
  if (exposure && criterion !== 'poisson')
    refuse('does not go with exposure, which implies counts. Use poisson');
  if (criterion === 'poisson' && values.some((value) => value < 0))
    refuse('needs a target that is never negative');
  checkClassWeight(class_weight, data);
}
