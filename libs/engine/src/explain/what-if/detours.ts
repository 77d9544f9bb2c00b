import { firstScoreOf, weightOfTree } from '../../model/member.js';
import type { TreeMember } from '../../model/member.js';
import { roundDivisor } from '../../model/predict-member.js';
import { goesLeft } from '../../model/route.js';
import { LEAF, SplitKind } from '../../model/trees.js';
import type { Trees } from '../../model/trees.js';
import type { AlteredFeatures } from './altered-features.js';

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/**
 * Finds how alterations change a member's raw scores. Each row walks each tree once, and a variant
 * costs a detour only where an altered feature turns it off that path.
 */
export class Detours {
  private readonly trees: Trees;
  private readonly columns: Float64Array[];
  /** [alterations][features]. Null where the alteration leaves the feature alone. */
  private readonly altered: (Float64Array | null)[][];
  /** [alterations]. The variants that have left the current path. */
  private readonly gone: Int32Array;
  private readonly path: number[] = [];
  private root = 0;
  private row = 0;
  private leaf = 0;
  private weight = 0;
  private firstScore = 0;

  /** @param scores [alterations × rows × variants × raw scores]. Added to. */
  constructor(
    private readonly member: TreeMember,
    private readonly features: AlteredFeatures,
    private readonly scores: Float64Array,
  ) {
    this.trees = member.trees;
    this.columns = features.original.columns.map(({ values }) => values);
    this.gone = new Int32Array(features.alterations.length);
    this.altered = features.alterations.map(() => this.columns.map(() => null));
    for (const feature of features.touchedFeatures(this.trees)) {
      for (const alteration of features.touching[feature])
        this.altered[alteration][feature] = features.column(alteration, feature).values;
    }
  }

  addAll(shouldStop?: () => boolean): void {
    const { member, trees, features } = this;
    const divisor = roundDivisor(member);
    for (const tree of features.touchedTrees(trees)) {
      if (shouldStop?.()) return;
      this.root = trees.starts[tree];
      this.weight = weightOfTree(member, tree) / divisor;
      this.firstScore = firstScoreOf(member, tree);
      for (this.row = 0; this.row < features.original.rowCount; this.row++) this.addRow();
    }
  }

  private addRow(): void {
    const { trees, path, root, row, gone, columns } = this;
    const { feature, left } = trees;
    const { touching, variants } = this.features;
    let depth = 0;
    let node = root;
    while (feature[node] !== LEAF) {
      path[depth++] = node;
      node = root + left[node] + 1 - goesLeft(trees, node, columns[feature[node]][row]);
    }
    this.leaf = path[depth] = node;
    for (let step = 0; step < depth; step++)
      for (const alteration of touching[feature[path[step]]]) gone[alteration] = 0;
    const all = (1 << variants) - 1;
    for (let step = 0; step < depth; step++) {
      const split = path[step];
      const wentRight = path[step + 1] - root - left[split];
      for (const alteration of touching[feature[split]]) {
        const present = all & ~gone[alteration];
        const lefts = present & this.goingLeft(split, alteration);
        const turning = wentRight ? lefts : present ^ lefts;
        if (turning === 0) continue;
        gone[alteration] |= turning;
        this.follow(root + left[split] + 1 - wentRight, alteration, turning);
      }
    }
  }

  private goingLeft(node: number, alteration: number): number {
    const values = this.altered[alteration][this.trees.feature[node]] as Float64Array;
    const { variants } = this.features;
    const first = this.row * variants;
    const threshold = this.trees.threshold[node];
    const kind = this.trees.kind[node];
    let bits = 0;
    if (kind === SplitKind.NumberMissingRight) {
      for (let variant = 0; variant < variants; variant++)
        bits |= +(values[first + variant] <= threshold) << variant;
    } else if (kind === SplitKind.NumberMissingLeft) {
      for (let variant = 0; variant < variants; variant++)
        bits |= +(values[first + variant] > threshold) << variant;
      bits ^= (1 << variants) - 1;
    } else {
      for (let variant = 0; variant < variants; variant++)
        bits |= goesLeft(this.trees, node, values[first + variant]) << variant;
    }
    return bits;
  }

  /** Takes variants from a node to their leaves, together for as long as they agree. */
  private follow(node: number, alteration: number, present: number): void {
    const { trees, root, row, columns } = this;
    const { feature, left } = trees;
    const altered = this.altered[alteration];
    while (feature[node] !== LEAF) {
      const child = root + left[node];
      if (altered[feature[node]] === null) {
        node = child + 1 - goesLeft(trees, node, columns[feature[node]][row]);
        continue;
      }
      const lefts = present & this.goingLeft(node, alteration);
      if (lefts !== 0 && lefts !== present) this.follow(child + 1, alteration, present ^ lefts);
      node = lefts === 0 ? child + 1 : child;
      present = lefts || present;
    }
    this.addChange(node, alteration, present);
  }

  private addChange(leaf: number, alteration: number, present: number): void {
    const { width, value } = this.trees;
    const { scores, features } = this;
    const stride = this.member.base.length;
    const first =
      (alteration * features.original.rowCount + this.row) * features.variants * stride + this.firstScore;
    for (let k = 0; k < width; k++) {
      const change = this.weight * (value[leaf * width + k] - value[this.leaf * width + k]);
      if (change === 0) continue;
      for (let rest = present; rest !== 0; rest &= rest - 1)
        scores[first + lowestBit(rest) * stride + k] += change;
    }
  }
}
