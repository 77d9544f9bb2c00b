import { CELL_BYTES, CHUNK_ROWS, ColumnField, sortScratch } from '../../kernels/train.js';
import { LEAF } from '../../model/trees.js';
import { OVERRUN } from '../grow/fit-table.js';
import type { SplitFinder } from '../grow/grower.js';
import type { GrownTree } from '../grow/grown-tree.js';
import type { CellLayout } from './cell-layout.js';
import type { Gradients } from './gradients.js';
import { HistogramPool } from './histogram-pool.js';
import type { NodeSearch } from './node-search.js';
import type { NodeUnits } from './node-units.js';
import { NO_SIBLING, Sweep } from './sweep.js';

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

/** With fewer units per row than this, an outlier elsewhere has rounded the node's own signal away. */
const MIN_UNITS_PER_ROW = 8;

const NO_HISTOGRAM = 0;

/** Newton's splits, from integer histograms of the gradients and hessians. */
export class GradientFinder implements SplitFinder {
  /** [nodes] */
  readonly units: NodeUnits[];
  /** [nodes]. Where its split has a constraint, the step that parts its children's. */
  private readonly middle: Float64Array;
  /** [nodes] */
  readonly histogram: Uint32Array;
  private readonly pool: HistogramPool;
  private readonly sweep: Sweep;

  constructor(
    private readonly tree: GrownTree,
    private readonly layout: CellLayout,
    private readonly gradients: Gradients,
    private readonly options: GradientOptions,
  ) {
    const { workspace, descriptors } = tree.table;
    this.units = new Array<NodeUnits>(tree.capacity);
    this.middle = new Float64Array(tree.capacity);
    this.histogram = new Uint32Array(tree.capacity);
    this.pool = new HistogramPool(workspace, layout.maxCells);
    this.sweep = new Sweep(tree, this, layout, this.pool, options.featureShare);
    options.directions.forEach((direction, feature) => {
      descriptors[feature * ColumnField.fields + ColumnField.direction] = direction;
    });
    workspace.bind({
      l2: options.l2,
      minHessian: MIN_HESSIAN * options.usualWeight,
      levelSmoothing: LEVEL_SMOOTHING * options.usualWeight,
      ...this.threadScratch(),
    });
  }

  /** The globals of which each thread needs its own. */
  threadScratch(): Record<string, number> {
    const { workspace, largestCodeCount } = this.tree.table;
    const codes = largestCodeCount + OVERRUN;
    return {
      chunkCells: workspace.scratch(CELL_BYTES * CHUNK_ROWS),
      chunkPlaces: workspace.scratch(2 * CELL_BYTES * CHUNK_ROWS),
      scores: workspace.scratch(4 * codes),
      orderedCells: workspace.scratch(CELL_BYTES * codes),
      orderedCodes: workspace.scratch(4 * codes),
      siftedCells: workspace.scratch(CELL_BYTES * codes),
      siftedStarts: workspace.scratch(codes),
      blockSums: workspace.scratch(2 * codes),
      ...sortScratch(workspace, codes),
    };
  }

  /** Computes the gradients that the next tree is to fit. */
  startTree(output: number, parameter: number): void {
    this.units[0] = this.gradients.fill(output, parameter);
    this.pool.releaseAll();
  }

  examineRoot(maySplit: boolean): void {
    if (maySplit && this.layout.panelCount > 0) this.examineAlone(0, false);
  }

  examineChildren(parent: number, leftMaySplit: boolean, rightMaySplit: boolean): void {
    const { tree, histogram, units } = this;
    const left = tree.left[parent];
    units[left] = units[left + 1] = units[parent];
    const direction = this.options.directions[tree.feature[parent]];
    if (direction !== 0) {
      units[direction > 0 ? left : left + 1] = units[parent].between(
        units[parent].lowest,
        this.middle[parent],
      );
      units[direction > 0 ? left + 1 : left] = units[parent].between(
        this.middle[parent],
        units[parent].highest,
      );
    }
    if (histogram[parent] === NO_HISTOGRAM) {
      if (leftMaySplit) this.examineAlone(left, true);
      if (rightMaySplit) this.examineAlone(left + 1, true);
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

  private examineAlone(node: number, mayRescale: boolean): void {
    this.histogram[node] = this.pool.take();
    this.sweep.run(node, true, NO_SIBLING);
    if (!this.close(node, this.sweep.best(0), mayRescale)) this.examineFinely(node);
  }

  /** Only the smaller child's rows are read: the larger has what they leave of its parent's histogram. */
  private examinePair(small: number, large: number, parents: number, smallMaySplit: boolean): void {
    const { sweep } = this;
    this.histogram[small] = this.pool.take();
    this.histogram[large] = parents;
    sweep.run(small, smallMaySplit, large);
    if (!smallMaySplit) this.release(small);
    const smallIsDone = !smallMaySplit || this.close(small, sweep.best(0), true);
    if (!this.close(large, sweep.best(1), true)) this.examineFinely(large);
    if (!smallIsDone) this.examineFinely(small);
  }

  /** In units of the node's own. */
  private examineFinely(node: number): void {
    const { tree, units } = this;
    this.release(node);
    units[node] = units[node].scaledTo(this.gradients.measure(tree.start[node], tree.end[node]));
    this.examineAlone(node, false);
  }

  /** Keeps the search's split, unless its units were too coarse. */
  private close(node: number, search: NodeSearch, mayRescale: boolean): boolean {
    const { tree } = this;
    if (mayRescale && search.unitsPerRow < MIN_UNITS_PER_ROW) return false;
    const { gradientScale, hessianScale } = this.units[node];
    tree.takeSplit(node, search.found, hessianScale / (gradientScale * gradientScale));
    this.middle[node] = search.middleStep;
    if (tree.feature[node] === LEAF || !this.pool.hasRoom) this.release(node);
    return true;
  }

  private release(node: number): void {
    this.pool.release(this.histogram[node]);
    this.histogram[node] = NO_HISTOGRAM;
  }
}
