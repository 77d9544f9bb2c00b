import { CELL_BYTES, CHUNK_ROWS, ColumnField } from '../../kernels/train.js';
import { LEAF } from '../../model/trees.js';
import { OVERRUN } from '../grow/fit-table.js';
import type { SplitFinder } from '../grow/grower.js';
import type { GrownTree } from '../grow/grown-tree.js';
import type { CellLayout } from './cell-layout.js';
import { HistogramPool } from './histogram-pool.js';
import { NodeSearch, type NodeUnits } from './node-search.js';

export interface GradientOptions {
  readonly l2: number;
  /** The weight of an ordinary row. */
  readonly usualWeight: number;
  /** The share of the tree's features that each split may use. */
  readonly featureShare: number;
  /** [features]. 1, -1 or 0. */
  readonly directions: readonly number[];
}

/** In rows of usual weight and unit hessian. */
const MIN_HESSIAN = 1e-3;
const LEVEL_SMOOTHING = 1;

/** A node's sum must fit 31 bits, and one row's amount the 22 that the kernels round to. */
const SUM_LIMIT = 2 ** 30;
const ROW_LIMIT = 2 ** 22 - 1;
const LARGEST_SCALE = 2 ** 100;
/** With fewer units per row than this, an outlier elsewhere has rounded the node's own signal away. */
const MIN_UNITS_PER_ROW = 8;

const NO_HISTOGRAM = 0;
/** A cache line of each record, and about 256 KB of cells. */
const PANELS_AT_A_TIME = 4;

/** Newton's splits, from integer histograms of the gradients and hessians. */
export class GradientFinder implements SplitFinder {
  /** Of the training rows' gradients, as the kernels write them. The caller fills them before each tree. */
  readonly measures: Float64Array;
  /** [nodes] */
  readonly units: NodeUnits[] = [];
  /** [nodes]. Where its split has a constraint, the step that parts its children's. */
  private readonly middle: Float64Array;
  /** [nodes] */
  private readonly histogram: Uint32Array;
  private readonly pool: HistogramPool;
  private readonly searches: readonly [NodeSearch, NodeSearch];

  constructor(
    private readonly tree: GrownTree,
    private readonly layout: CellLayout,
    private readonly options: GradientOptions,
  ) {
    const { table } = tree;
    const { workspace, descriptors, largestCodeCount } = table;
    this.measures = workspace.allocate(Float64Array, 6);
    this.middle = new Float64Array(tree.capacity);
    this.histogram = new Uint32Array(tree.capacity);
    this.pool = new HistogramPool(workspace, layout.maxCells);
    this.searches = [
      new NodeSearch(table, layout, options.featureShare),
      new NodeSearch(table, layout, options.featureShare),
    ];
    options.directions.forEach(
      (direction, feature) => (descriptors[feature * ColumnField.fields + ColumnField.direction] = direction),
    );
    const codes = largestCodeCount + OVERRUN;
    workspace.bind({
      l2: options.l2,
      minHessian: MIN_HESSIAN * options.usualWeight,
      levelSmoothing: LEVEL_SMOOTHING * options.usualWeight,
      chunkCells: workspace.scratch(CELL_BYTES * CHUNK_ROWS),
      chunkPlaces: workspace.scratch(2 * CELL_BYTES * CHUNK_ROWS),
      scores: workspace.scratch(4 * codes),
      orderedCells: workspace.scratch(CELL_BYTES * codes),
      orderedCodes: workspace.scratch(4 * codes),
      entries: workspace.scratch(8 * codes),
      spareEntries: workspace.scratch(8 * codes),
    });
  }

  examineRoot(maySplit: boolean): void {
    this.pool.releaseAll();
    const dispersion = (this.measures[4] + this.measures[5]) / this.measures[1];
    this.units[0] = { lowest: -Infinity, highest: Infinity, dispersion, ...this.scales() };
    if (maySplit && this.layout.panelCount > 0) this.examineAlone(0);
  }

  examineChildren(parent: number, leftMaySplit: boolean, rightMaySplit: boolean): void {
    const { tree, histogram, units } = this;
    const left = tree.left[parent];
    units[left] = units[left + 1] = units[parent];
    const direction = this.options.directions[tree.feature[parent]];
    if (direction !== 0) {
      units[direction > 0 ? left : left + 1] = { ...units[parent], highest: this.middle[parent] };
      units[direction > 0 ? left + 1 : left] = { ...units[parent], lowest: this.middle[parent] };
    }
    if (histogram[parent] === NO_HISTOGRAM) {
      if (leftMaySplit) this.examineAlone(left);
      if (rightMaySplit) this.examineAlone(left + 1);
    } else if (leftMaySplit || rightMaySplit) {
      const small = tree.samples(left) <= tree.samples(left + 1) ? left : left + 1;
      this.examinePair(
        small,
        small === left ? left + 1 : left,
        histogram[parent],
        leftMaySplit && rightMaySplit,
      );
    } else {
      this.release(parent);
    }
  }

  private examineAlone(node: number, mayRescale = node > 0): void {
    const search = this.open(0, node, this.pool.take());
    this.sweep(node, search, undefined, true);
    this.close(node, search, mayRescale);
  }

  /** Only the smaller child's rows are read: the larger has what they leave of its parent's histogram. */
  private examinePair(small: number, large: number, parents: number, smallMaySplit: boolean): void {
    const smallSearch = this.open(0, small, this.pool.take());
    const largeSearch = this.open(1, large, parents);
    this.sweep(small, smallSearch, largeSearch, smallMaySplit);
    if (smallMaySplit) this.close(small, smallSearch, true);
    else this.release(small);
    this.close(large, largeSearch, true);
  }

  private open(slot: 0 | 1, node: number, histogram: number): NodeSearch {
    this.histogram[node] = histogram;
    return this.searches[slot].prepare(histogram, this.units[node], this.tree.seed[node]);
  }

  /** A few panels at a time, so that their cells are filled, subtracted and scanned while in the cache. */
  private sweep(node: number, own: NodeSearch, sibling: NodeSearch | undefined, searchesOwn: boolean): void {
    const { tree } = this;
    const { kernels } = tree.table;
    const { panelCount } = this.layout;
    for (let first = 0; first < panelCount; first += PANELS_AT_A_TIME) {
      const last = Math.min(first + PANELS_AT_A_TIME, panelCount);
      kernels.fillHistogram(own.histogram, first, last, tree.start[node], tree.end[node], own.scales);
      if (searchesOwn) own.search(first, last);
      if (!sibling) continue;
      kernels.combineHistograms(sibling.histogram, own.histogram, first, last, -1);
      sibling.search(first, last);
    }
  }

  private close(node: number, search: NodeSearch, mayRescale: boolean): void {
    const { tree, units } = this;
    if (mayRescale && search.unitsPerRow < MIN_UNITS_PER_ROW) {
      this.release(node);
      tree.table.kernels.measureGradients(tree.start[node], tree.end[node], this.measures.byteOffset);
      units[node] = { ...units[node], ...this.scales() };
      return this.examineAlone(node, false);
    }
    const { gradientScale, hessianScale } = units[node];
    tree.takeSplit(node, search.found, hessianScale / gradientScale ** 2);
    this.middle[node] = search.middleStep;
    if (tree.feature[node] === LEAF || !this.pool.hasRoom) this.release(node);
  }

  /** Powers of two, so that scaling itself rounds nothing. */
  private scales(): Pick<NodeUnits, 'gradientScale' | 'hessianScale'> {
    const { measures } = this;
    const scale = (sum: number, largest: number): number =>
      2 ** Math.floor(Math.log2(Math.min(SUM_LIMIT / sum, ROW_LIMIT / largest, LARGEST_SCALE)));
    return { gradientScale: scale(measures[0], measures[2]), hessianScale: scale(measures[1], measures[3]) };
  }

  private release(node: number): void {
    this.pool.release(this.histogram[node]);
    this.histogram[node] = NO_HISTOGRAM;
  }
}
