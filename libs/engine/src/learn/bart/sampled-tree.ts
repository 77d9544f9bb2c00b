import type { Random } from '../../table/random.js';
import { type Axis, MISSING_BIN } from './axis.js';
import type { Family } from './families.js';

export interface Rule {
  readonly axis: Axis;
  readonly cut: number;
  readonly missingLeft: boolean;
}

export interface Split {
  readonly rule: Rule;
  readonly children: readonly [Node, Node];
}

export interface Node {
  /** Below MOST_NODES, and unique in its tree. */
  readonly id: number;
  readonly depth: number;
  readonly parent?: Node;
  split?: Split;
}

/** What all the trees of a fit share. */
export interface Chain {
  readonly axes: readonly Axis[];
  readonly family: Family;
  readonly random: Random;
}

const MOST_NODES = 255;

/** The prior chance that a node at this depth is split. */
const splitChance = (depth: number): number => 0.95 / (1 + depth) ** 2;

/** A twig is a node whose children are both leaves. */
const isTwig = (node: Node): boolean => node.split?.children.every((child) => !child.split) ?? false;

function nodesUnder(node: Node): Node[] {
  return node.split ? [node, ...node.split.children.flatMap(nodesUnder)] : [node];
}

function sideOf({ axis, cut, missingLeft }: Rule, row: number): number {
  const bin = axis.bins[row];
  return bin === MISSING_BIN ? Number(!missingLeft) : Number(bin > cut);
}

/** One of BART's trees, as the Markov chain moves it. */
export class SampledTree {
  readonly root: Node = { id: 0, depth: 0 };
  /** [learned rows, then predicted rows]. Node ids. */
  readonly leafOf: Uint8Array;
  /** By node id. */
  values = new Float64Array(1);
  private nodes = [this.root];

  constructor(
    private readonly chain: Chain,
    followedRows: number,
  ) {
    this.leafOf = new Uint8Array(followedRows);
  }

  /** A Metropolis-Hastings move of the shape, then a Gibbs draw of the leaves, given all other trees. */
  step(): void {
    const { family, axes } = this.chain;
    family.shift(this.leafOf, this.values, -1);
    if (axes.length > 0) this.move();
    this.drawLeaves();
    family.shift(this.leafOf, this.values, 1);
  }

  /** Growing, pruning and changing a rule are equally likely, except that a lone leaf must grow. */
  private move(): void {
    const { random } = this.chain;
    const leaves = this.nodes.filter((node) => !node.split);
    const twigs = this.nodes.filter(isTwig);
    const kind = twigs.length === 0 ? 0 : random.below(3);
    const node = kind === 0 ? leaves[random.below(leaves.length)] : twigs[random.below(twigs.length)];
    const old = node.split;
    if (!old) {
      if (this.nodes.length + 2 > MOST_NODES) return;
      const rule = this.drawRule();
      const twigsAfter = twigs.length + Number(!node.parent || !isTwig(node.parent));
      const odds = this.splitGain(node, rule) + growingOdds(node, leaves.length, twigsAfter);
      if (this.accepts(odds)) this.reshape(node, rule);
    } else if (kind === 1) {
      const odds = this.splitGain(node, old.rule) + growingOdds(node, leaves.length - 1, twigs.length);
      if (this.accepts(-odds)) this.reshape(node, undefined);
    } else {
      const rule = this.drawRule();
      if (this.accepts(this.splitGain(node, rule) - this.splitGain(node, old.rule))) this.reshape(node, rule);
    }
  }

  private accepts(logOdds: number): boolean {
    return Math.log(this.chain.random.uniform()) < logOdds;
  }

  private drawRule(): Rule {
    const { axes, random } = this.chain;
    const axis = axes[random.below(axes.length)];
    return { axis, cut: random.below(axis.cuts.length), missingLeft: random.uniform() < 0.5 };
  }

  /** How much likelier a leaf's or twig's rows are when parted by the rule; −∞ if a side is empty. */
  private splitGain(node: Node, rule: Rule): number {
    const { family } = this.chain;
    const { pull, mass } = family;
    const { leafOf } = this;
    const [first, second] = leafIds(node);
    let rows = 0;
    let rightRows = 0;
    let allPull = 0;
    let allMass = 0;
    let rightPull = 0;
    let rightMass = 0;
    // Multiplying by 0 or 1 is several times quicker here than branches that cannot be predicted.
    for (let row = 0; row < pull.length; row++) {
      const inside = Number(leafOf[row] === first) | Number(leafOf[row] === second);
      const right = inside & sideOf(rule, row);
      rows += inside;
      rightRows += right;
      allPull += inside * pull[row];
      allMass += inside * mass[row];
      rightPull += right * pull[row];
      rightMass += right * mass[row];
    }
    if (rightRows === 0 || rightRows === rows) return -Infinity;
    const parted =
      family.evidence(rightPull, rightMass) + family.evidence(allPull - rightPull, allMass - rightMass);
    return parted - family.evidence(allPull, allMass);
  }

  /** Gives a leaf or twig a new rule, or none. */
  private reshape(node: Node, rule: Rule | undefined): void {
    const [first, second] = leafIds(node);
    node.split = rule && { rule, children: node.split?.children ?? this.newChildren(node) };
    const sides = leafIds(node);
    const { leafOf } = this;
    for (let row = 0; row < leafOf.length; row++) {
      if (leafOf[row] === first || leafOf[row] === second) leafOf[row] = sides[rule ? sideOf(rule, row) : 0];
    }
    this.nodes = nodesUnder(this.root);
    this.values = new Float64Array(Math.max(...this.nodes.map(({ id }) => id)) + 1);
  }

  private newChildren(parent: Node): [Node, Node] {
    const taken = new Set(this.nodes.map(({ id }) => id));
    let id = 0;
    const child = (): Node => {
      while (taken.has(++id));
      return { id, depth: parent.depth + 1, parent };
    };
    return [child(), child()];
  }

  private drawLeaves(): void {
    const { family } = this.chain;
    const pulls = this.sumByLeaf(family.pull);
    const masses = this.sumByLeaf(family.mass);
    for (const { id, split } of this.nodes)
      if (!split) this.values[id] = family.drawLeaf(pulls[id], masses[id]);
  }

  /** By node id, from an array over the learned rows. */
  sumByLeaf(perRow: Float64Array): number[] {
    const { leafOf } = this;
    const sums = new Array<number>(this.values.length).fill(0);
    for (let row = 0; row < perRow.length; row++) sums[leafOf[row]] += perRow[row];
    return sums;
  }
}

function leafIds({ id, split }: Node): [number, number] {
  return split ? [split.children[0].id, split.children[1].id] : [id, id];
}

/** The log of the prior odds of splitting a leaf, times the odds of proposing the way back. */
function growingOdds({ depth }: Node, leavesBefore: number, twigsAfter: number): number {
  const prior = (splitChance(depth) * (1 - splitChance(depth + 1)) ** 2) / (1 - splitChance(depth));
  const proposal = leavesBefore === 1 ? 1 / 3 : leavesBefore / twigsAfter;
  return Math.log(prior * proposal);
}
