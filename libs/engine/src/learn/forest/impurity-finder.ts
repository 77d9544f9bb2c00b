import { Criterion, Found, ITEM_BYTES, sortScratch } from '../../kernels/train.js';
import { allRows } from '../../table/rows.js';
import { OVERRUN, type FoundSplit } from '../grow/fit-table.js';
import type { SplitFinder } from '../grow/grower.js';
import type { GrownTree } from '../grow/grown-tree.js';
import type { TreeParams } from '../tree-params.js';

const CRITERIA: Readonly<Record<TreeParams['criterion'], number>> = {
  gini: Criterion.Gini,
  entropy: Criterion.Entropy,
  log_loss: Criterion.Entropy,
  squared_error: Criterion.SquaredError,
  // Friedman's score differs from the squared error's only in scale.
  friedman_mse: Criterion.SquaredError,
  absolute_error: Criterion.AbsoluteError,
  poisson: Criterion.Poisson,
};

/** More tallies than these fall out of the cache, and sorting wins. */
const MAX_TALLIES = 2 ** 16;

export interface ImpurityOptions {
  readonly criterion: TreeParams['criterion'];
  readonly classCount: number;
  readonly featuresPerSplit: number;
  /** Up to this many levels, a category's every subset is tried. */
  readonly exhaustiveLevels: number;
}

/** CART's splits, from exact sums of the table's targets and weights. For medians, rows must come in order of target. */
export class ImpurityFinder implements SplitFinder {
  private readonly nodeValue: Float64Array;
  private readonly found: FoundSplit;

  constructor(
    private readonly tree: GrownTree,
    { criterion, classCount, featuresPerSplit, exhaustiveLevels }: ImpurityOptions,
  ) {
    const { workspace, trainCount, columns, largestCodeCount } = tree.table;
    const rows = trainCount + OVERRUN;
    const medianRows = criterion === 'absolute_error' ? rows : 0;
    const tallySize = Math.min(MAX_TALLIES, 2 * largestCodeCount * tree.width);
    const featureOrder = workspace.allocate(Uint32Array, columns.length);
    featureOrder.set(allRows(columns.length));
    this.nodeValue = workspace.allocate(Float64Array, tree.width);
    this.found = tree.table.allocateFound();
    workspace.bind({
      found: this.found.fields,
      criterion: CRITERIA[criterion],
      classCount,
      featuresPerSplit,
      exhaustiveLevels,
      featureCount: columns.length,
      featureOrder,
      featureSwaps: workspace.allocate(Int32Array, columns.length),
      nodeValue: this.nodeValue,
      classWeights: workspace.allocate(Float64Array, classCount),
      classPlaces: workspace.allocate(Int32Array, classCount),
      classScratch: workspace.allocate(Float64Array, 2 * classCount),
      tallySize,
      tallies: workspace.allocate(Uint8Array, tallySize * ITEM_BYTES),
      tallyMarks: workspace.allocate(Uint8Array, tallySize),
      pairs: workspace.scratch(16 * rows),
      nodeCodes: workspace.scratch(4 * rows),
      items: workspace.scratch(ITEM_BYTES * rows),
      arranged: workspace.scratch(ITEM_BYTES * rows),
      ...sortScratch(workspace, rows),
      levelStarts: workspace.scratch(4 * rows),
      levelCodes: workspace.scratch(4 * rows),
      leftDeviations: workspace.scratch(8 * medianRows),
      rightDeviations: workspace.scratch(8 * medianRows),
      lowerRows: workspace.scratch(4 * medianRows),
      higherRows: workspace.scratch(4 * medianRows),
    });
  }

  examineRoot(maySplit: boolean): void {
    this.examine(0, maySplit);
  }

  examineChildren(parent: number, leftMaySplit: boolean, rightMaySplit: boolean): void {
    this.examine(this.tree.left[parent], leftMaySplit);
    this.examine(this.tree.left[parent] + 1, rightMaySplit);
  }

  private examine(node: number, maySplit: boolean): void {
    const { tree, nodeValue, found } = this;
    if (tree.isSkipped(node)) return;
    tree.table.kernels.examineNode(tree.start[node], tree.end[node], tree.seed[node], maySplit ? 1 : 0);
    tree.weight[node] = found.fields[Found.weight];
    tree.impurity[node] = found.fields[Found.impurity];
    for (let k = 0; k < tree.width; k++) tree.value[node * tree.width + k] = nodeValue[k];
    tree.takeSplit(node, found, 1);
  }
}
