import { predictWorkspace } from '../../kernels/predict-kernels.js';
import { firstScoreOf, weightOfTree } from '../../model/member.js';
import type { TreeMember } from '../../model/member.js';
import { roundDivisor } from '../../model/predict-member.js';
import { goesLeft } from '../../model/route.js';
import { LEAF, treeCount } from '../../model/trees.js';
import type { Trees } from '../../model/trees.js';
import type { FeatureTable } from '../../table/features.js';
import { quadrature } from './quadrature.js';

/** What to explain of one member, and where the credit goes. */
export interface Attribution {
  readonly features: FeatureTable;
  /** [features]. Features of one player enter a coalition together. */
  readonly playerOf: Int32Array;
  readonly players: number;
  /** [rows × raw scores]. The explained quantity is each row's raw scores times these. */
  readonly directions: Float64Array;
  /** [rows × players]. Added to. */
  readonly out: Float64Array;
}

/** See kernels/assembly/predict/shap.ts. */
const SPLIT_FIELDS = 4;
const EDGE_FIELDS = 12;
const LEAST_SHARE = 1e-200;

const shareOfParent = ({ weight }: Trees, left: number, child: number): number =>
  weight[child] / (weight[left] + weight[left + 1]);

/** [raw scores]. The member's mean over its training rows, which contributions start from. */
export function expectedScores(member: TreeMember): Float64Array {
  const { trees } = member;
  const { starts, feature, left, width, value } = trees;
  const expected = member.base.slice();
  const divisor = roundDivisor(member);
  for (let tree = 0; tree < treeCount(trees); tree++) {
    const [root, first] = [starts[tree], firstScoreOf(member, tree)];
    const reach = [weightOfTree(member, tree) / divisor];
    for (let node = root; node < starts[tree + 1]; node++) {
      const share = reach[node - root];
      const child = root + left[node];
      if (feature[node] === LEAF)
        for (let k = 0; k < width; k++) expected[first + k] += share * value[node * width + k];
      else
        for (let side = 0; side < 2; side++)
          reach[left[node] + side] = share * shareOfParent(trees, child, child + side);
    }
  }
  return expected;
}

/** Path-dependent TreeSHAP (Lundberg and others, 2020). */
export function addTreeContributions(member: TreeMember, attribution: Attribution): void {
  const workspace = predictWorkspace();
  const divisor = roundDivisor(member);
  workspace.scoped(() => {
    const out = workspace.allocate(Float64Array, attribution.out.length);
    for (let tree = 0; tree < treeCount(member.trees); tree++) {
      workspace.scoped(() =>
        explainTree(member, tree, weightOfTree(member, tree) / divisor, { ...attribution, out }),
      );
    }
    for (let i = 0; i < out.length; i++) attribution.out[i] += out[i];
  });
}

function explainTree(member: TreeMember, tree: number, weight: number, attribution: Attribution): void {
  const { trees } = member;
  const { features, directions, players, out } = attribution;
  const workspace = predictWorkspace();
  const root = trees.starts[tree];
  const nodes = trees.starts[tree + 1] - root;
  const rows = features.rowCount;
  const { splits, shares, mostPlayers } = describePaths(trees, root, nodes, attribution.playerOf);
  const splitCount = splits.length / SPLIT_FIELDS;
  const rule = quadrature(Math.ceil(mostPlayers / 4));
  const points = workspace.allocate(Float64Array, rule.length);
  points.set(rule);
  const [edges, values, products, scales] = [nodes * EDGE_FIELDS, nodes, 2 * nodes, rows].map((length) =>
    workspace.allocate(Float64Array, length),
  );
  const cases = workspace.allocate(Uint8Array, nodes);
  let wentLeft: Uint8Array | undefined;
  for (let k = 0; k < trees.width; k++) {
    const score = firstScoreOf(member, tree) + k;
    for (let row = 0; row < rows; row++) scales[row] = weight * directions[row * member.base.length + score];
    if (scales.every((scale) => scale === 0)) continue;
    wentLeft ??= askAll(trees, root, splits, features);
    for (let node = 0; node < nodes; node++)
      values[node] = trees.feature[root + node] === LEAF ? trees.value[(root + node) * trees.width + k] : 1;
    for (let pair = 0; pair < points.length; pair += 4) {
      workspace.kernels.prepareEdges(
        splits.byteOffset,
        splitCount,
        shares.byteOffset,
        points.byteOffset + 8 * pair,
        edges.byteOffset,
      );
      workspace.kernels.explainRows(
        splits.byteOffset,
        splitCount,
        edges.byteOffset,
        values.byteOffset,
        wentLeft.byteOffset,
        scales.byteOffset,
        rows,
        cases.byteOffset,
        products.byteOffset,
        out.byteOffset,
        players,
      );
    }
  }
}

interface Paths {
  /** [splits × 4]: the node, its left child, its player, and the child below that player's split above. */
  readonly splits: Int32Array;
  /** [nodes]. The share of weight that passes all questions so far of the player that led to the node. */
  readonly shares: Float64Array;
  readonly mostPlayers: number;
}

function describePaths(trees: Trees, root: number, nodes: number, playerOf: Int32Array): Paths {
  const workspace = predictWorkspace();
  const splits = workspace.allocate(Int32Array, (nodes >> 1) * SPLIT_FIELDS);
  const shares = workspace.allocate(Float64Array, nodes).fill(1);
  const [parents, playersAbove] = [nodes, nodes].map((length) => workspace.allocate(Int32Array, length));
  let mostPlayers = 0;
  for (let node = 0, at = 0; node < nodes; node++) {
    if (trees.feature[root + node] === LEAF) continue;
    const player = playerOf[trees.feature[root + node]];
    const left = trees.left[root + node];
    let above = node;
    while (above > 0 && playerOf[trees.feature[root + parents[above]]] !== player) above = parents[above];
    for (let child = left; child <= left + 1; child++) {
      parents[child] = node;
      playersAbove[child] = playersAbove[node] + +(above === 0);
      shares[child] = Math.max(shares[above] * shareOfParent(trees, root + left, root + child), LEAST_SHARE);
    }
    mostPlayers = Math.max(mostPlayers, playersAbove[left]);
    splits[at++] = node;
    splits[at++] = left;
    splits[at++] = player;
    splits[at++] = above;
  }
  return { splits, shares, mostPlayers };
}

/** [splits × rows]. */
function askAll(
  trees: Trees,
  root: number,
  splits: Int32Array,
  { rowCount, columns }: FeatureTable,
): Uint8Array {
  const wentLeft = predictWorkspace().allocate(Uint8Array, (splits.length / SPLIT_FIELDS) * rowCount);
  for (let split = 0, at = 0; split < splits.length; split += SPLIT_FIELDS) {
    const node = root + splits[split];
    const { values } = columns[trees.feature[node]];
    for (let row = 0; row < rowCount; row++) wentLeft[at++] = goesLeft(trees, node, values[row]);
  }
  return wentLeft;
}
