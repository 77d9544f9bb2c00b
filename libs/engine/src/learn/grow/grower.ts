import { MISSING, MissingSide } from '../../kernels/train.js';
import { ANY_NUMBER, LEAF } from '../../model/trees.js';
import { deriveSeed } from '../../table/random.js';
import { midpoint, thresholdAfter } from './binning.js';
import type { FitTable } from './fit-table.js';
import { GrownTree } from './grown-tree.js';
import { lastAtMost } from './sorted-search.js';
import { Heap } from '../../table/heap.js';

/** Infinity stands for no limit. */
export interface GrowthLimits {
  readonly maxDepth: number;
  readonly maxLeaves: number;
  readonly minSplitRows: number;
  readonly minLeafRows: number;
  /** The least gain, per unit of the root's weight. */
  readonly minDecrease: number;
}

/** Describes new nodes, and gives each that may be split its best split. */
export interface SplitFinder {
  examineRoot(maySplit: boolean): void;
  examineChildren(parent: number, leftMaySplit: boolean, rightMaySplit: boolean): void;
}

/** About ten milliseconds of growth. */
const ROWS_BETWEEN_POLLS = 100_000;

/** The growth loop and the partition, for every kind of tree. */
export class Grower {
  readonly tree: GrownTree;
  private readonly minSplitRows: number;
  private unpolledRows = 0;
  /** The leaves that have a split worth making. */
  private open: Heap | Stack = new Stack();
  private minGain = -Infinity;

  constructor(
    private readonly table: FitTable,
    private readonly limits: GrowthLimits,
    width: number,
    private readonly shouldStop: () => boolean,
  ) {
    const mostLeaves = Math.min(
      limits.maxLeaves,
      2 ** limits.maxDepth,
      Math.ceil(table.trainCount / limits.minLeafRows),
    );
    this.tree = new GrownTree(table, 2 * mostLeaves, width);
    this.minSplitRows = Math.max(limits.minSplitRows, 2 * limits.minLeafRows);
  }

  /**
   * Grows `tree` on the table's rows up to `learnEnd`. Those from `passingStart` on follow each split,
   * so that every node ends up knowing them and they need no prediction.
   * @param isPartial Lets the finder skip the branches that no passing row takes.
   */
  grow(finder: SplitFinder, seed: number, learnEnd: number, passingStart: number, isPartial = false): void {
    const { tree, limits } = this;
    tree.clear(isPartial);
    const root = tree.addNode(0, learnEnd, passingStart, this.table.rowCount);
    tree.seed[root] = seed;
    finder.examineRoot(this.maySplit(root));
    this.minGain = limits.minDecrease > 0 ? limits.minDecrease * tree.weight[root] : -Infinity;
    // Without a limit on leaves the order changes nothing, and depth first stays in the cache.
    this.open = limits.maxLeaves < Infinity ? new Heap() : new Stack();
    this.offer(root);
    for (let leaves = 2; this.open.size > 0 && leaves <= limits.maxLeaves; leaves++) {
      const node = this.open.pop();
      if (this.isStopped(node)) return;
      const left = this.split(node);
      const hasRoom = leaves < limits.maxLeaves;
      finder.examineChildren(node, hasRoom && this.maySplit(left), hasRoom && this.maySplit(left + 1));
      this.offer(left + 1);
      this.offer(left);
    }
  }

  private offer(node: number): void {
    const { feature, gain } = this.tree;
    if (feature[node] !== LEAF && gain[node] >= this.minGain) this.open.push(node, gain[node]);
  }

  private isStopped(node: number): boolean {
    this.unpolledRows += this.tree.samples(node);
    if (this.unpolledRows < ROWS_BETWEEN_POLLS) return false;
    this.unpolledRows = 0;
    return this.shouldStop();
  }

  private maySplit(node: number): boolean {
    return this.tree.depth[node] < this.limits.maxDepth && this.tree.samples(node) >= this.minSplitRows;
  }

  /** Returns the left child. */
  private split(node: number): number {
    const { tree, table } = this;
    const feature = tree.feature[node];
    const start = tree.start[node];
    const end = tree.end[node];
    const passingStart = tree.passingStart[node];
    const passingEnd = tree.passingEnd[node];
    const isCategory = table.columns[feature].isCategory;
    if (isCategory) this.markSet(node, 0);
    const cut = isCategory ? 0 : this.placeThreshold(node);

    const middle = table.partition(feature, start, end, this.lowestLeftCode(node), cut);
    if (tree.missingSide[node] === MissingSide.Unseen) {
      tree.missingSide[node] = middle - start > end - middle ? MissingSide.Left : MissingSide.Right;
    }
    const passingMiddle =
      passingStart < passingEnd
        ? table.partition(feature, passingStart, passingEnd, this.lowestLeftCode(node), cut)
        : passingStart;
    if (isCategory) this.markSet(node, 1);

    const left = tree.addNode(start, middle, passingStart, passingMiddle);
    const right = tree.addNode(middle, end, passingMiddle, passingEnd);
    tree.left[node] = left;
    tree.depth[left] = tree.depth[right] = tree.depth[node] + 1;
    tree.seed[left] = deriveSeed(tree.seed[node], 0);
    tree.seed[right] = deriveSeed(tree.seed[node], 1);
    return left;
  }

  private lowestLeftCode(node: number): number {
    return this.tree.missingSide[node] === MissingSide.Left ? MISSING : MISSING + 1;
  }

  private markSet(node: number, goesRight: number): void {
    const { tree } = this;
    for (let i = tree.leftCode[node]; i < tree.rightCode[node]; i++)
      this.table.goesRight[tree.setCodes[i]] = goesRight;
  }

  /** Sets the threshold midway between the node's own values, and returns the last code up to it. */
  private placeThreshold(node: number): number {
    const { tree } = this;
    const column = this.table.columns[tree.feature[node]];
    const leftCode = tree.leftCode[node];
    const rightCode = tree.rightCode[node];
    if (rightCode === MISSING) {
      tree.threshold[node] = ANY_NUMBER;
      return column.lows.length - 1;
    }
    const drawn = tree.threshold[node];
    const wanted = Number.isNaN(drawn) ? midpoint(column.highs[leftCode], column.lows[rightCode]) : drawn;
    const cut = lastAtMost(column.lows, wanted, leftCode, rightCode);
    tree.threshold[node] = thresholdAfter(column, cut, wanted);
    return cut;
  }
}

class Stack {
  private readonly items: number[] = [];

  get size(): number {
    return this.items.length;
  }

  push(item: number): void {
    this.items.push(item);
  }

  pop(): number {
    return this.items.pop()!;
  }
}
