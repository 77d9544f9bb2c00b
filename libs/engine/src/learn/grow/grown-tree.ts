import { Found } from '../../kernels/train.js';
import { LEAF } from '../../model/trees.js';
import type { FitTable, FoundSplit } from './fit-table.js';

/** `left` of a node that has not been split. The root is nobody's child. */
export const NO_CHILD = 0;

type NodeArray = Int32Array | Uint32Array | Uint8Array | Float64Array;

/** The arrays that still matter once a tree is grown. */
const FINISHED = [
  ...(['start', 'end', 'passingStart', 'passingEnd', 'depth', 'left'] as const),
  ...(['feature', 'leftCode', 'rightCode', 'missingSide', 'threshold'] as const),
  ...(['weight', 'impurity', 'value'] as const),
];

export interface TreeCopy {
  readonly size: number;
  readonly setCodes: number[];
  /** Of the nodes, and last the rows that passed through. */
  readonly arrays: readonly NodeArray[];
}

/** The tree being grown, reused from one tree to the next. Each array is [nodes]; parents come first. */
export class GrownTree {
  size = 0;
  private isPartial = false;
  /** The node's stretches of the table's `rows`: those it learns from, and those that only pass through. */
  readonly start: Int32Array;
  readonly end: Int32Array;
  readonly passingStart: Int32Array;
  readonly passingEnd: Int32Array;
  readonly depth: Int32Array;
  /** Derived along the path from the root, so that a subtree is the same in any order of growth. */
  readonly seed: Int32Array;
  /** The right child is the next node. */
  readonly left: Int32Array;

  /** The best split found, made or not; LEAF if there is none. */
  readonly feature: Int32Array;
  readonly gain: Float64Array;
  /** For a number, as in the kernels' Found. For a category, its stretch of `setCodes`. */
  readonly leftCode: Int32Array;
  readonly rightCode: Int32Array;
  readonly missingSide: Uint8Array;
  readonly threshold: Float64Array;
  setCodes: number[] = [];

  readonly weight: Float64Array;
  readonly impurity: Float64Array;
  /** [nodes × width] */
  readonly value: Float64Array;

  /** Pages that no node reaches are never touched, so a generous capacity costs nothing. */
  constructor(
    readonly table: FitTable,
    readonly capacity: number,
    readonly width: number,
  ) {
    this.start = new Int32Array(capacity);
    this.end = new Int32Array(capacity);
    this.passingStart = new Int32Array(capacity);
    this.passingEnd = new Int32Array(capacity);
    this.depth = new Int32Array(capacity);
    this.seed = new Int32Array(capacity);
    this.left = new Int32Array(capacity);
    this.feature = new Int32Array(capacity);
    this.gain = new Float64Array(capacity);
    this.leftCode = new Int32Array(capacity);
    this.rightCode = new Int32Array(capacity);
    this.missingSide = new Uint8Array(capacity);
    this.threshold = new Float64Array(capacity);
    this.weight = new Float64Array(capacity);
    this.impurity = new Float64Array(capacity);
    this.value = new Float64Array(capacity * width);
  }

  clear(isPartial: boolean): void {
    this.isPartial = isPartial;
    this.size = 0;
    this.setCodes.length = 0;
  }

  addNode(start: number, end: number, passingStart: number, passingEnd: number): number {
    const node = this.size++;
    this.start[node] = start;
    this.end[node] = end;
    this.passingStart[node] = passingStart;
    this.passingEnd[node] = passingEnd;
    this.left[node] = NO_CHILD;
    this.feature[node] = LEAF;
    return node;
  }

  samples(node: number): number {
    return this.end[node] - this.start[node];
  }

  /** Whether the node needs neither a value nor a split. */
  isSkipped(node: number): boolean {
    return this.isPartial && this.passingStart[node] === this.passingEnd[node];
  }

  isLeaf(node: number): boolean {
    return this.left[node] === NO_CHILD;
  }

  copy(): TreeCopy {
    const arrays = FINISHED.map((name) =>
      this[name].slice(0, (this[name].length / this.capacity) * this.size),
    );
    return {
      size: this.size,
      setCodes: this.setCodes,
      arrays: [...arrays, this.table.rows.slice(this.passingStart[0])],
    };
  }

  /** Becomes a tree that another thread grew on the same table. */
  adopt({ size, setCodes, arrays }: TreeCopy): void {
    this.size = size;
    this.setCodes = setCodes;
    FINISHED.forEach((name, index) => this[name].set(arrays[index]));
    this.table.rows.set(arrays.at(-1)!, this.passingStart[0]);
  }

  /** Keeps the split that the kernels have just found. */
  takeSplit(node: number, { fields: found, codes }: FoundSplit, gainScale: number): void {
    const feature = found[Found.feature] | 0;
    if (feature < 0) return;
    this.feature[node] = feature;
    this.gain[node] = found[Found.gain] * gainScale;
    if (this.table.columns[feature].isCategory) {
      this.leftCode[node] = this.setCodes.length;
      for (let i = 0; i < found[Found.setSize]; i++) this.setCodes.push(codes[i]);
      this.rightCode[node] = this.setCodes.length;
    } else {
      this.leftCode[node] = found[Found.leftCode];
      this.rightCode[node] = found[Found.rightCode];
      this.missingSide[node] = found[Found.missingSide];
      this.threshold[node] = found[Found.drawn];
    }
  }
}
