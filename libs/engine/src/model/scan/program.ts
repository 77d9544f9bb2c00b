import { firstScoreOf, weightOfTree } from '../member.js';
import type { TreeMember } from '../member.js';
import { leftCodes } from '../route.js';
import { LEAF, SplitKind, treeCount } from '../trees.js';
import { BLOCK_ROWS, CODES_PER_PAGE, Lanes } from './lanes.js';
import type { LanePair } from './lanes.js';

/**
 * A member as steps without branches, each on a block of 256 rows. A block holds the sums
 * [raw scores × 256], then the lane pairs, then scratch lanes. A step is eight integers, and names a
 * place by its byte in the block.
 */
export interface Program {
  readonly steps: Int32Array;
  /** [rounds + 1]. Each round's first step. */
  readonly roundStarts: Int32Array;
  /** Weighted, and in the order in which the steps number the leaves. */
  readonly leafValues: Float64Array;
  readonly pairs: readonly LanePair[];
  readonly pairsStart: number;
  readonly blockBytes: number;
}

export const STEP_BYTES = 32;
const Action = { Compare: 0, Match: 1, AddLeaves: 2 } as const;
/** A leaf's number must fit in a byte. */
const MOST_NODES_IN_A_TREE = 511;
/** Past this, a program takes more memory than it is worth. */
const MOST_NODES = 2_000_000;

const programs = new WeakMap<TreeMember, Program | null>();

/** null for trees that are too large to ask all their questions. */
export function programFor(member: TreeMember): Program | null {
  let program = programs.get(member);
  if (program === undefined) {
    const { starts, feature } = member.trees;
    const fits =
      feature.length <= MOST_NODES &&
      starts.every((start, tree) => tree === 0 || start - starts[tree - 1] <= MOST_NODES_IN_A_TREE);
    programs.set(member, (program = fits ? new Compiler(member).compile() : null));
  }
  return program;
}

class Compiler {
  private readonly lanes: Lanes;
  private readonly steps: number[] = [];
  private readonly leafValues: number[] = [];
  private readonly pairsStart: number;
  /** The first scratch lane stays 0, the second holds matched categories, and the rest are a stack. */
  private readonly zeros: number;
  private deepestLane = 0;
  /** The current tree's leaves so far, from the left. */
  private leaves: number[] = [];

  constructor(private readonly member: TreeMember) {
    this.lanes = new Lanes(member.trees);
    this.pairsStart = member.base.length * BLOCK_ROWS * Float64Array.BYTES_PER_ELEMENT;
    this.zeros = this.laneOfPair(this.lanes.pairs.length);
  }

  compile(): Program {
    const { trees, treesPerRound } = this.member;
    const roundStarts = [0];
    for (let tree = 0; tree < treeCount(trees); tree++) {
      this.addTree(tree);
      if ((tree + 1) % treesPerRound === 0) roundStarts.push(this.steps.length / 8);
    }
    return {
      steps: new Int32Array(this.steps),
      roundStarts: new Int32Array(roundStarts),
      leafValues: new Float64Array(this.leafValues),
      pairs: this.lanes.pairs,
      pairsStart: this.pairsStart,
      blockBytes: Math.max(this.deepestLane, this.zeros) + BLOCK_ROWS,
    };
  }

  private addTree(tree: number): void {
    const { starts, width, value } = this.member.trees;
    const weight = weightOfTree(this.member, tree);
    this.leaves = [];
    const reached = this.addNode(starts[tree], starts[tree], this.zeros + 2 * BLOCK_ROWS);
    for (let k = 0; k < width; k++) {
      const sums = (firstScoreOf(this.member, tree) + k) * BLOCK_ROWS * Float64Array.BYTES_PER_ELEMENT;
      this.steps.push(Action.AddLeaves, sums, reached, this.leafValues.length, 0, 0, 0, 0);
      for (const leaf of this.leaves) this.leafValues.push(weight * value[leaf * width + k]);
    }
  }

  /** Returns the lane that holds each row's leaf below `node`. Lanes from `free` on may be written. */
  private addNode(root: number, node: number, free: number): number {
    const { feature, left } = this.member.trees;
    if (feature[node] === LEAF) {
      this.leaves.push(node);
      return this.zeros;
    }
    const leavesBefore = this.leaves.length;
    const leftLane = this.addNode(root, root + left[node], free);
    const leavesOnLeft = this.leaves.length - leavesBefore;
    const rightLane = this.addNode(root, root + left[node] + 1, free + BLOCK_ROWS);
    const [lane, threshold] = this.addQuestion(node);
    this.steps.push(Action.Compare, free, lane, leftLane, rightLane, threshold, leavesOnLeft, 0);
    this.deepestLane = Math.max(this.deepestLane, free);
    return free;
  }

  /** A lane, and the signed byte above which a row goes right. */
  private addQuestion(node: number): [lane: number, threshold: number] {
    const { feature, kind, threshold } = this.member.trees;
    if (kind[node] === SplitKind.Category) return [this.addMatches(node), -1];
    const { pair, rank } = this.lanes.rankOf(feature[node], threshold[node]);
    return [
      this.laneOfPair(pair) + (kind[node] === SplitKind.NumberMissingLeft ? BLOCK_ROWS : 0),
      rank - 128,
    ];
  }

  private addMatches(node: number): number {
    const { trees } = this.member;
    const out = this.zeros + BLOCK_ROWS;
    let matched = this.zeros;
    let lastPage = -1;
    for (const code of leftCodes(trees, node)) {
      const page = Math.floor(code / CODES_PER_PAGE);
      if (page !== lastPage) {
        const lane = this.laneOfPair(this.lanes.pairOfPage(trees.feature[node], page));
        this.steps.push(Action.Match, out, lane, matched, 0, 0, 0, 0);
        [matched, lastPage] = [out, page];
      }
      this.steps[this.steps.length - 4 + ((code % CODES_PER_PAGE) >> 5)] |= 1 << (code % 32);
    }
    return matched;
  }

  private laneOfPair(pair: number): number {
    return this.pairsStart + 2 * pair * BLOCK_ROWS;
  }
}
