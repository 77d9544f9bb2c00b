import type { TreeMember } from '../../model/member.js';
import { leftCodes } from '../../model/route.js';
import { LEAF, SplitKind, treeCount } from '../../model/trees.js';
import type { Trees } from '../../model/trees.js';

/** Left when the feature is at most the threshold. Children are numbered within their tree. */
export interface Question {
  readonly feature: number;
  readonly threshold: number;
  readonly missingLeft: boolean;
  readonly left: number;
  readonly right: number;
}

export interface NodeVisitor {
  /** A leaf has no question. A tree's nodes come together, root first. */
  node(tree: number, id: number, question?: Question): void;
  /** What a leaf adds to one raw score. */
  weight(tree: number, id: number, score: number, weight: number): void;
}

/** Goes through a member's trees as ONNX takes them: with thresholds only, and weighted leaves. */
export function visitNodes(member: TreeMember, visitor: NodeVisitor): void {
  const { trees } = member;
  const { width } = trees;
  for (let tree = 0; tree < treeCount(trees); tree++) {
    const root = trees.starts[tree];
    const weight = member.roundWeights[Math.floor(tree / member.treesPerRound)];
    const firstScore = width === 1 ? tree % member.base.length : 0;
    const size = trees.starts[tree + 1] - root;
    const added: (Question | undefined)[] = [];
    const addNode: AddNode = (question) => size + added.push(question) - 1;

    for (let node = root; node < trees.starts[tree + 1]; node++) {
      if (trees.feature[node] !== LEAF) {
        visitor.node(tree, node - root, questionAt(trees, node, addNode));
        continue;
      }
      visitor.node(tree, node - root);
      for (let k = 0; k < width; k++) {
        const value = weight * trees.value[node * width + k];
        if (value !== 0 || k === 0) visitor.weight(tree, node - root, firstScore + k, value);
      }
    }
    added.forEach((question, index) => visitor.node(tree, size + index, question));
  }
}

/** Adds a node to the tree, and returns its number. */
type AddNode = (question?: Question) => number;

function questionAt(trees: Trees, node: number, addNode: AddNode): Question {
  const feature = trees.feature[node];
  const left = trees.left[node];
  const kind = trees.kind[node];
  if (kind === SplitKind.Category) return categoryQuestion(feature, leftCodes(trees, node), left, addNode);
  const missingLeft = kind === SplitKind.NumberMissingLeft;
  return { feature, threshold: trees.threshold[node], missingLeft, left, right: left + 1 };
}

const RUNS_PER_CHAIN = 8;

/**
 * A set of categories as a search among its runs of codes, whose ends all lead to the split's two
 * children. The usual chain of one equality for each code would be thousands of nodes deep.
 *
 * ONNX Runtime lets nodes share a child only on their left, the first visit aside. So the search
 * ends in short chains that leave to the left, and only the way past the last run leaves to the right.
 */
function categoryQuestion(feature: number, codes: Int32Array, inside: number, addNode: AddNode): Question {
  const outside = inside + 1;
  const runs: { last: number; child: number }[] = [];
  for (const code of codes) {
    const previous = runs.at(-1);
    if (previous?.last === code - 1) previous.last = code;
    else runs.push(...(code > 0 ? [{ last: code - 1, child: outside }] : []), { last: code, child: inside });
  }
  if (runs.length === 0) runs.push({ last: -1, child: inside });

  const search = (from: number, to: number): Question => {
    const halves = to - from > RUNS_PER_CHAIN;
    const cut = halves ? (from + to) >> 1 : from + 1;
    const left = halves ? addNode(search(from, cut)) : runs[from].child;
    // A chain's last question always holds, unless it is the last of all; its other side is an empty leaf.
    const right = cut < to ? addNode(search(cut, to)) : to < runs.length ? addNode() : outside;
    return { feature, threshold: runs[cut - 1].last, missingLeft: false, left, right };
  };
  return search(0, runs.length);
}
