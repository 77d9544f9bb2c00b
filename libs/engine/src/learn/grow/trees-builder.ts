import { MissingSide } from '../../kernels/train.js';
import { LEAF, SplitKind, type Trees } from '../../model/trees.js';
import { NO_CHILD, type GrownTree } from './grown-tree.js';

type NodeArrays = Pick<
  Trees,
  'feature' | 'kind' | 'threshold' | 'left' | 'samples' | 'weight' | 'impurity' | 'value'
>;

/** Collects grown trees in the layout of a model. */
export class TreesBuilder {
  private readonly starts = [0];
  private readonly setStarts = [0];
  private readonly setCodes: number[] = [];
  /** [trees + 1]. The number of category sets before each tree. */
  private readonly setCounts = [0];
  private nodes: NodeArrays;

  /** @param expectedTrees Lets the first tree's size reserve room for all. */
  constructor(
    private readonly width: number,
    private readonly expectedTrees: number,
  ) {
    this.nodes = this.allocate(0);
  }

  /**
   * Adds the tree level by level, which is the same order however it was grown.
   * @param children [nodes]. Each node's left child, or NO_CHILD where the tree ends or is cut.
   */
  add(tree: GrownTree, children: Int32Array): void {
    const order = [0];
    for (let i = 0; i < order.length; i++) {
      if (children[order[i]] !== NO_CHILD) order.push(children[order[i]], children[order[i]] + 1);
    }
    const start = this.starts.at(-1)!;
    this.reserve(start + order.length);
    const { nodes, width } = this;
    for (let i = 0, nextChild = 1; i < order.length; i++) {
      const node = order[i];
      const at = start + i;
      nodes.samples[at] = tree.samples(node);
      nodes.weight[at] = tree.weight[node];
      nodes.impurity[at] = tree.impurity[node];
      for (let k = 0; k < width; k++) nodes.value[at * width + k] = tree.value[node * width + k];
      nodes.feature[at] = LEAF;
      if (children[node] === NO_CHILD) continue;
      nodes.left[at] = nextChild;
      nextChild += 2;
      this.addSplit(tree, node, at);
    }
    this.starts.push(start + order.length);
    this.setCounts.push(this.setStarts.length - 1);
  }

  /** The first `treeCount` trees. Their arrays are views that later trees do not change. */
  build(treeCount: number): Trees {
    const size = this.starts[treeCount];
    const sets = this.setCounts[treeCount];
    const { nodes, width } = this;
    return {
      starts: Int32Array.from(this.starts.slice(0, treeCount + 1)),
      feature: nodes.feature.subarray(0, size),
      kind: nodes.kind.subarray(0, size),
      threshold: nodes.threshold.subarray(0, size),
      left: nodes.left.subarray(0, size),
      samples: nodes.samples.subarray(0, size),
      weight: nodes.weight.subarray(0, size),
      impurity: nodes.impurity.subarray(0, size),
      width,
      value: nodes.value.subarray(0, size * width),
      setStarts: Int32Array.from(this.setStarts.slice(0, sets + 1)),
      setCodes: Int32Array.from(this.setCodes.slice(0, this.setStarts[sets])),
    };
  }

  private addSplit(tree: GrownTree, node: number, at: number): void {
    const { nodes } = this;
    const column = tree.table.columns[tree.feature[node]];
    nodes.feature[at] = tree.feature[node];
    if (column.isCategory) {
      nodes.kind[at] = SplitKind.Category;
      nodes.threshold[at] = this.setStarts.length - 1;
      const codes = tree.setCodes.slice(tree.leftCode[node], tree.rightCode[node]).sort((a, b) => a - b);
      for (const code of codes) this.setCodes.push(column.lows[code] | 0);
      this.setStarts.push(this.setCodes.length);
    } else {
      const missingLeft = tree.missingSide[node] === MissingSide.Left;
      nodes.kind[at] = missingLeft ? SplitKind.NumberMissingLeft : SplitKind.NumberMissingRight;
      nodes.threshold[at] = tree.threshold[node];
    }
  }

  private reserve(size: number): void {
    if (size <= this.nodes.feature.length) return;
    const treesSoFar = this.starts.length;
    const expected = 1.05 * size * Math.min(this.expectedTrees / treesSoFar, MOST_TREES_RESERVED);
    const old = this.nodes;
    this.nodes = this.allocate(Math.ceil(Math.max(expected, 1.25 * size)));
    for (const name of Object.keys(old) as (keyof NodeArrays)[]) this.nodes[name].set(old[name]);
  }

  private allocate(capacity: number): NodeArrays {
    return {
      feature: new Int32Array(capacity),
      kind: new Uint8Array(capacity),
      threshold: new Float64Array(capacity),
      left: new Int32Array(capacity),
      samples: new Uint32Array(capacity),
      weight: new Float64Array(capacity),
      impurity: new Float64Array(capacity),
      value: new Float64Array(capacity * this.width),
    };
  }
}

/** As a multiple of those so far: a fit that stops early may use few of the trees it was allowed. */
const MOST_TREES_RESERVED = 128;
