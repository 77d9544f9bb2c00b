import { CELL_BYTES, CHUNK_ROWS, ColumnField, Found } from '../../kernels/train.js';
import { LEAF } from '../../model/trees.js';
import { Random } from '../../table/random.js';
import { OVERRUN } from '../grow/fit-table.js';
import type { SplitFinder } from '../grow/grower.js';
import type { GrownTree } from '../grow/grown-tree.js';
import type { CellLayout } from './cell-layout.js';
import { HistogramPool } from './histogram-pool.js';

export interface GradientOptions {
  readonly l2: number;
  /** The weight of an ordinary row. */
  readonly usualWeight: number;
  /** The share of the tree's features that each split may use. */
  readonly featureShare: number;
  /** [features]. 1, -1 or 0. */
  readonly directions: readonly number[];
}

/** In rows of usual weight and unit hessian, as in LightGBM. */
const MIN_HESSIAN = 1e-3;
const LEVEL_SMOOTHING = 10;

/** A node's sum must fit 31 bits, and one row's amount the 22 that the kernels round to. */
const SUM_LIMIT = 2 ** 30;
const ROW_LIMIT = 2 ** 22 - 1;
const LARGEST_SCALE = 2 ** 100;
/** With fewer units per row than this, an outlier elsewhere has rounded the node's own signal away. */
const MIN_UNITS_PER_ROW = 8;

const NO_HISTOGRAM = 0;

/** Newton's splits, from integer histograms of the gradients and hessians. */
export class GradientFinder implements SplitFinder {
  /** [nodes]. Monotone constraints hold each node's step between these. */
  readonly lowest: Float64Array;
  readonly highest: Float64Array;
  /** [nodes]. Where its split has a constraint, the step that parts its children's. */
  private readonly middle: Float64Array;
  /** [nodes]. Integer units per unit of gradient and of hessian. */
  private readonly gradientScale: Float64Array;
  private readonly hessianScale: Float64Array;
  /** [nodes] */
  private readonly histogram: Uint32Array;
  private readonly pool: HistogramPool;
  private readonly skipped: Uint8Array;
  private readonly measures: Float64Array;

  constructor(
    private readonly tree: GrownTree,
    private readonly layout: CellLayout,
    private readonly options: GradientOptions,
  ) {
    const { workspace, descriptors, columns, largestCodeCount } = tree.table;
    this.lowest = new Float64Array(tree.capacity);
    this.highest = new Float64Array(tree.capacity);
    this.middle = new Float64Array(tree.capacity);
    this.gradientScale = new Float64Array(tree.capacity);
    this.hessianScale = new Float64Array(tree.capacity);
    this.histogram = new Uint32Array(tree.capacity);
    this.pool = new HistogramPool(workspace, layout.maxCells);
    this.skipped = workspace.allocate(Uint8Array, columns.length);
    this.measures = workspace.allocate(Float64Array, 4);
    options.directions.forEach(
      (direction, feature) => (descriptors[feature * ColumnField.fields + ColumnField.direction] = direction),
    );
    const codes = largestCodeCount + OVERRUN;
    workspace.bind({
      l2: options.l2,
      minHessian: MIN_HESSIAN * options.usualWeight,
      levelSmoothing: LEVEL_SMOOTHING * options.usualWeight,
      totals: workspace.scratch(4 * CELL_BYTES),
      chunkCells: workspace.scratch(CELL_BYTES * CHUNK_ROWS),
      chunkPlaces: workspace.scratch(4 * CHUNK_ROWS),
      scores: workspace.scratch(4 * codes),
      orderedCells: workspace.scratch(CELL_BYTES * codes),
      orderedCodes: workspace.scratch(4 * codes),
      entries: workspace.scratch(8 * codes),
      spareEntries: workspace.scratch(8 * codes),
    });
  }

  examineRoot(maySplit: boolean): void {
    this.pool.releaseAll();
    this.lowest[0] = -Infinity;
    this.highest[0] = Infinity;
    if (!maySplit || this.layout.blocks.length === 0) return;
    this.chooseScales(0);
    this.fill(0);
    this.search(0, true);
  }

  examineChildren(parent: number, leftMaySplit: boolean, rightMaySplit: boolean): void {
    const { tree, histogram } = this;
    const left = tree.left[parent];
    this.inherit(parent, left);
    const leftIsSmaller = tree.samples(left) <= tree.samples(left + 1);
    const small = leftIsSmaller ? left : left + 1;
    const large = leftIsSmaller ? left + 1 : left;
    const smallMaySplit = leftIsSmaller ? leftMaySplit : rightMaySplit;
    if (!leftMaySplit && !rightMaySplit) return this.release(parent);

    this.fill(small);
    if (histogram[parent] === NO_HISTOGRAM) {
      this.fill(large);
    } else {
      histogram[large] = histogram[parent];
      for (const block of this.layout.blocks)
        tree.table.kernels.combineHistograms(histogram[large], histogram[small], block.address, -1);
    }
    this.search(small, smallMaySplit);
    this.search(large, true);
  }

  private inherit(parent: number, left: number): void {
    const direction = this.options.directions[this.tree.feature[parent]];
    for (let child = left; child <= left + 1; child++) {
      const side = child === left ? -direction : direction;
      this.lowest[child] = side > 0 ? this.middle[parent] : this.lowest[parent];
      this.highest[child] = side < 0 ? this.middle[parent] : this.highest[parent];
      this.gradientScale[child] = this.gradientScale[parent];
      this.hessianScale[child] = this.hessianScale[parent];
    }
  }

  /** Powers of two, so that scaling itself rounds nothing. */
  private chooseScales(node: number): void {
    const { tree, measures } = this;
    tree.table.kernels.measureGradients(tree.start[node], tree.end[node], measures.byteOffset);
    const scale = (sum: number, largest: number): number =>
      2 ** Math.floor(Math.log2(Math.min(SUM_LIMIT / sum, ROW_LIMIT / largest, LARGEST_SCALE)));
    this.gradientScale[node] = scale(measures[0], measures[2]);
    this.hessianScale[node] = scale(measures[1], measures[3]);
  }

  private fill(node: number): void {
    const { tree } = this;
    const histogram = (this.histogram[node] = this.pool.take());
    for (const block of this.layout.blocks) {
      tree.table.kernels.fillHistogram(
        histogram,
        block.address,
        tree.start[node],
        tree.end[node],
        this.gradientScale[node],
        this.hessianScale[node],
      );
    }
  }

  private release(node: number): void {
    if (this.histogram[node] !== NO_HISTOGRAM) this.pool.release(this.histogram[node]);
    this.histogram[node] = NO_HISTOGRAM;
  }

  private search(node: number, maySplit: boolean): void {
    if (!maySplit) return this.release(node);
    const { tree } = this;
    const { kernels, found } = tree.table;
    if (node > 0 && kernels.unitsPerRow(this.histogram[node]) < MIN_UNITS_PER_ROW) {
      this.release(node);
      this.chooseScales(node);
      this.fill(node);
    }
    const histogram = this.histogram[node];
    const unitsPerStep = this.gradientScale[node] / this.hessianScale[node];
    if (this.options.featureShare < 1) this.drawFeatures(tree.seed[node]);
    kernels.startSearch(
      histogram,
      this.hessianScale[node],
      this.lowest[node] * unitsPerStep,
      this.highest[node] * unitsPerStep,
    );
    for (const block of this.layout.blocks)
      kernels.searchBlock(histogram, block.address, this.skipped.byteOffset, tree.seed[node]);
    tree.takeSplit(node, 1 / (unitsPerStep * this.gradientScale[node]));
    this.middle[node] = Math.min(
      Math.max(found[Found.middle] / unitsPerStep, this.lowest[node]),
      this.highest[node],
    );
    if (tree.feature[node] === LEAF || !this.pool.hasRoom) this.release(node);
  }

  private drawFeatures(seed: number): void {
    const { features } = this.layout;
    const random = new Random(seed);
    let wanted = Math.max(1, Math.round(this.options.featureShare * features.length));
    for (let i = 0; i < features.length; i++) {
      const isDrawn = +(random.below(features.length - i) < wanted);
      this.skipped[features[i]] = 1 - isDrawn;
      wanted -= isDrawn;
    }
  }
}
