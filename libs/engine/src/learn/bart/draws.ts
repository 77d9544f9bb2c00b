import { LEAF, SplitKind, type Trees } from '../../model/trees.js';
import type { Node, Rule, SampledTree } from './sampled-tree.js';

const NODE_FIELDS = [
  'feature',
  'kind',
  'threshold',
  'left',
  'samples',
  'weight',
  'impurity',
  'value',
] as const;

/** Collects the chain's trees in the stored layout. A node's impurity is the variance of the values below it. */
export class Draws {
  private readonly starts = [0];
  private readonly nodes = Object.fromEntries(NODE_FIELDS.map((field) => [field, [] as number[]])) as Record<
    (typeof NODE_FIELDS)[number],
    number[]
  >;
  private readonly setStarts = [0];
  private readonly setCodes: number[] = [];
  private readonly setOfRule = new Map<string, number>();
  private readonly ones: Float64Array;

  /** @param weights [learned rows] */
  constructor(private readonly weights: Float64Array) {
    this.ones = new Float64Array(weights.length).fill(1);
  }

  get nodeCount(): number {
    return this.nodes.value.length;
  }

  add(tree: SampledTree): void {
    const { nodes } = this;
    const start = this.nodeCount;
    const samples = tree.sumByLeaf(this.ones);
    const weights = tree.sumByLeaf(this.weights);
    const queue: Node[] = [tree.root];
    for (const { id, split } of queue) {
      const question = split && this.question(split.rule);
      nodes.feature.push(split?.rule.axis.feature ?? LEAF);
      nodes.kind.push(question?.kind ?? 0);
      nodes.threshold.push(question?.threshold ?? 0);
      nodes.left.push(split ? queue.length : 0);
      nodes.samples.push(samples[id]);
      nodes.weight.push(weights[id]);
      nodes.impurity.push(0);
      nodes.value.push(tree.values[id]);
      if (split) queue.push(...(question?.swapped ? split.children.toReversed() : split.children));
    }
    for (let node = this.nodeCount - 1; node >= start; node--) {
      if (nodes.feature[node] !== LEAF) this.sumChildren(node, start + nodes.left[node]);
    }
    this.starts.push(this.nodeCount);
  }

  private sumChildren(node: number, left: number): void {
    const { samples, weight, impurity, value } = this.nodes;
    samples[node] = samples[left] + samples[left + 1];
    weight[node] = weight[left] + weight[left + 1];
    const share = weight[left] / weight[node];
    const between = share * (1 - share) * (value[left] - value[left + 1]) ** 2;
    value[node] = share * value[left] + (1 - share) * value[left + 1];
    impurity[node] = share * impurity[left] + (1 - share) * impurity[left + 1] + between;
  }

  /** A stored set never holds missing, so the children swap where the rule sends missing left. */
  private question({ axis, cut, missingLeft }: Rule): { kind: number; threshold: number; swapped?: boolean } {
    const { positions, cuts, feature } = axis;
    if (!positions) {
      return {
        kind: missingLeft ? SplitKind.NumberMissingLeft : SplitKind.NumberMissingRight,
        threshold: cuts[cut],
      };
    }
    const swapped = positions[positions.length - 1] <= cuts[cut];
    const key = `${feature} ${cut}`;
    let set = this.setOfRule.get(key);
    if (set === undefined) {
      this.setOfRule.set(key, (set = this.setOfRule.size));
      positions.forEach((position, code) => position <= cuts[cut] !== swapped && this.setCodes.push(code));
      this.setStarts.push(this.setCodes.length);
    }
    return { kind: SplitKind.Category, threshold: set, swapped };
  }

  trees(): Trees {
    const { nodes } = this;
    return {
      starts: new Int32Array(this.starts),
      feature: new Int32Array(nodes.feature),
      kind: new Uint8Array(nodes.kind),
      threshold: new Float64Array(nodes.threshold),
      left: new Int32Array(nodes.left),
      samples: new Uint32Array(nodes.samples),
      weight: new Float64Array(nodes.weight),
      impurity: new Float64Array(nodes.impurity),
      width: 1,
      value: new Float64Array(nodes.value),
      setStarts: new Int32Array(this.setStarts),
      setCodes: new Int32Array(this.setCodes),
    };
  }
}
