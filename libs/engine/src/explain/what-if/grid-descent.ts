import { firstScoreOf, type TreeMember, weightOfTree } from '../../model/member.js';
import { roundDivisor } from '../../model/predict-member.js';
import { goesLeft } from '../../model/route.js';
import { LEAF, SplitKind, type Trees } from '../../model/trees.js';
import { allRows } from '../../table/rows.js';
import { type AlteredFeatures, lowestBit } from './altered-features.js';

/** By feature, the variants' values; undefined for one that the rows keep. */
type Grid = readonly (Float64Array | undefined)[];

const AS_THEY_ARE: Grid = [];

/**
 * Finds how alterations change a member's raw scores, where every row has the same variants. A split
 * then parts either the rows or the variants, so all of both go down a tree together.
 */
export class GridDescent {
  private readonly trees: Trees;
  private readonly columns: Float64Array[];
  /** Each node in turn owns a stretch. */
  private readonly rows: Uint32Array;
  private readonly rightRows: Uint32Array;
  private grid = AS_THEY_ARE;
  /** [variants × raw scores × rows]. By how much each variant's change exceeds the one before. */
  private steps!: Float64Array;
  private root = 0;
  private weight = 0;
  private firstScore = 0;

  constructor(
    private readonly member: TreeMember,
    private readonly features: AlteredFeatures,
  ) {
    this.trees = member.trees;
    this.columns = features.original.columns.map(({ values }) => values);
    this.rows = allRows(features.original.rowCount);
    this.rightRows = new Uint32Array(this.rows.length);
  }

  /** @param scores [alterations × rows × variants × raw scores]. Added to. */
  addAll(scores: Float64Array, shouldStop?: () => boolean): void {
    const { features, rows } = this;
    const { variants } = features;
    const width = this.member.base.length;
    const trees = features.touchedTrees(this.trees);
    const used = new Set(features.touchedFeatures(this.trees));
    this.steps = new Float64Array(variants * width * rows.length);
    this.addTrees(trees, AS_THEY_ARE, -1, shouldStop);
    const takenBack = this.steps;
    features.alterations.forEach((_, alteration) => {
      const grid = features.touching.map((touching, feature) =>
        used.has(feature) && touching.includes(alteration)
          ? features.column(alteration, feature).values
          : undefined,
      );
      const steps = (this.steps = takenBack.slice());
      this.addTrees(trees, grid, 1, shouldStop);
      for (let row = 0; row < rows.length; row++) {
        for (let k = 0; k < width; k++) {
          const first = (alteration * rows.length + row) * variants * width + k;
          for (let variant = 0, change = 0; variant < variants; variant++)
            scores[first + variant * width] += change += steps[(variant * width + k) * rows.length + row];
        }
      }
    });
  }

  private addTrees(trees: readonly number[], grid: Grid, sign: number, shouldStop?: () => boolean): void {
    const divisor = roundDivisor(this.member);
    this.grid = grid;
    for (const tree of trees) {
      if (shouldStop?.()) return;
      this.root = this.trees.starts[tree];
      this.weight = (sign * weightOfTree(this.member, tree)) / divisor;
      this.firstScore = firstScoreOf(this.member, tree);
      this.descend((1 << this.features.variants) - 1);
    }
  }

  private descend(variants: number): void {
    const { trees, root, grid } = this;
    // Trees may be deeper than the call stack. Each entry is (node, start, end, variants).
    const open = [root, 0, this.rows.length, variants];
    while (open.length > 0) {
      const present = open.pop()!;
      const end = open.pop()!;
      const start = open.pop()!;
      const node = open.pop()!;
      if (trees.feature[node] === LEAF) {
        this.addLeaf(node, start, end, present);
        continue;
      }
      const left = root + trees.left[node];
      const values = grid.at(trees.feature[node]);
      if (values) {
        const lefts = this.partVariants(node, values, present);
        if (lefts !== present) open.push(left + 1, start, end, present ^ lefts);
        if (lefts !== 0) open.push(left, start, end, lefts);
      } else {
        const middle = this.partRows(node, start, end);
        if (middle < end) open.push(left + 1, middle, end, present);
        if (middle > start) open.push(left, start, middle, present);
      }
    }
  }

  /** Returns those that go left. */
  private partVariants(node: number, values: Float64Array, present: number): number {
    let lefts = 0;
    for (let rest = present; rest !== 0; rest &= rest - 1) {
      const variant = lowestBit(rest);
      lefts |= goesLeft(this.trees, node, values[variant]) << variant;
    }
    return lefts;
  }

  /** Puts those that go left first, and returns where they end. */
  private partRows(node: number, start: number, end: number): number {
    const { trees, rows, rightRows } = this;
    const values = this.columns[trees.feature[node]];
    const threshold = trees.threshold[node];
    const kind = trees.kind[node];
    let middle = start;
    for (let at = start; at < end; at++) {
      const row = rows[at];
      rows[middle] = rightRows[at - middle] = row;
      if (kind === SplitKind.NumberMissingRight) middle += +(values[row] <= threshold);
      else if (kind === SplitKind.NumberMissingLeft) middle += 1 - +(values[row] > threshold);
      else middle += goesLeft(trees, node, values[row]);
    }
    for (let at = middle; at < end; at++) rows[at] = rightRows[at - middle];
    return middle;
  }

  /** A run of variants costs two steps, however long it is. */
  private addLeaf(leaf: number, start: number, end: number, present: number): void {
    const { rows, steps } = this;
    const { width, value } = this.trees;
    for (
      let edges = (present ^ (present << 1)) & ~(1 << this.features.variants);
      edges !== 0;
      edges &= edges - 1
    ) {
      const variant = lowestBit(edges);
      const weight = (present >> variant) & 1 ? this.weight : -this.weight;
      for (let k = 0; k < width; k++) {
        const step = weight * value[leaf * width + k];
        if (step === 0) continue;
        const first = (variant * this.member.base.length + this.firstScore + k) * rows.length;
        for (let at = start; at < end; at++) steps[first + rows[at]] += step;
      }
    }
  }
}
