import { predictWorkspace } from '../kernels/predict-kernels.js';
import type { FeatureTable } from '../table/features.js';
import { firstScoreOf, weightOfTree } from './member.js';
import type { TreeMember } from './member.js';
import { goesLeft } from './route.js';
import { LEAF, treeCount } from './trees.js';
import type { Trees } from './trees.js';

/** The kernel first packs each tree, which pays from about one row for this many of its nodes. */
const NODES_PER_ROW = 40;
const FEWEST_ROWS = 16;
const BATCH_CELLS = 2 ** 20;

/** Gives each row's leaf in a tree, counted from its root. The array is reused. */
type LeafFinder = (tree: number) => Int32Array;

/** For each of the ascending `stops`, the weighted leaf values of that many rounds, as [rows × scores]. */
export function walkRounds(
  member: TreeMember,
  features: FeatureTable,
  stops: readonly number[],
): Float64Array[] {
  const { trees } = member;
  const scores = member.base.length;
  const staged = stops.map(() => new Float64Array(features.rowCount * scores));
  const batchRows = Math.ceil(BATCH_CELLS / (features.columns.length + 1));
  for (let first = 0; first < features.rowCount; first += batchRows) {
    const end = Math.min(first + batchRows, features.rowCount);
    const rows = end - first;
    // A view of a tiny array moves it off the heap, which costs a single row more than its trees do.
    const isWhole = rows === features.rowCount;
    const columns = features.columns.map(({ values }) =>
      isWhole && values.length === rows ? values : values.subarray(first, end),
    );
    const sums = isWhole ? staged : staged.map((all) => all.subarray(first * scores, end * scores));
    if (rows < Math.max(FEWEST_ROWS, trees.feature.length / treeCount(trees) / NODES_PER_ROW)) {
      addStages(member, oneByOne(trees, columns, rows), stops, sums);
    } else {
      predictWorkspace().scoped(() => addStages(member, inEights(trees, columns, rows), stops, sums));
    }
  }
  return staged;
}

function addStages(
  member: TreeMember,
  findLeaves: LeafFinder,
  stops: readonly number[],
  staged: Float64Array[],
): void {
  const { starts, width, value } = member.trees;
  const scores = member.base.length;
  let tree = 0;
  staged.forEach((sums, stage) => {
    if (stage > 0) sums.set(staged[stage - 1]);
    for (; tree < stops[stage] * member.treesPerRound; tree++) {
      const leaves = findLeaves(tree);
      const root = starts[tree];
      const weight = weightOfTree(member, tree);
      for (let row = 0, at = firstScoreOf(member, tree); at < sums.length; row++, at += scores) {
        for (let k = 0; k < width; k++) sums[at + k] += weight * value[(root + leaves[row]) * width + k];
      }
    }
  });
}

function oneByOne(trees: Trees, columns: Float64Array[], rows: number): LeafFinder {
  const { starts, feature, left } = trees;
  const leaves = new Int32Array(rows);
  return (tree) => {
    const root = starts[tree];
    for (let row = 0; row < rows; row++) {
      let node = root;
      while (feature[node] !== LEAF)
        node = root + left[node] + 1 - goesLeft(trees, node, columns[feature[node]][row]);
      leaves[row] = node - root;
    }
    return leaves;
  };
}

function inEights(trees: Trees, columns: Float64Array[], rows: number): LeafFinder {
  const workspace = predictWorkspace();
  const { starts } = trees;
  // An odd number of cache lines, so that a row's values do not compete for one place in the cache.
  const stride = 8 * (Math.ceil(rows / 8) | 1);
  const values = workspace.allocate(Float64Array, stride * Math.max(columns.length, 1));
  columns.forEach((column, feature) => values.set(column, feature * stride));
  const most = starts.reduce((largest, end, tree) => Math.max(largest, tree && end - starts[tree - 1]), 0);
  const [feature, left, leaves, setStarts, setCodes] = [
    most,
    most,
    stride,
    trees.setStarts.length,
    trees.setCodes.length,
  ].map((length) => workspace.allocate(Int32Array, length));
  const [threshold, nodes] = [most, 2 * most].map((length) => workspace.allocate(Float64Array, length));
  const kind = workspace.allocate(Uint8Array, most);
  setStarts.set(trees.setStarts);
  setCodes.set(trees.setCodes);
  return (tree) => {
    const [root, end] = [starts[tree], starts[tree + 1]];
    feature.set(trees.feature.subarray(root, end));
    kind.set(trees.kind.subarray(root, end));
    threshold.set(trees.threshold.subarray(root, end));
    left.set(trees.left.subarray(root, end));
    workspace.kernels.packTree(
      feature.byteOffset,
      kind.byteOffset,
      threshold.byteOffset,
      left.byteOffset,
      end - root,
      8 * stride,
      setStarts.byteOffset,
      nodes.byteOffset,
    );
    workspace.kernels.findLeaves(
      nodes.byteOffset,
      setCodes.byteOffset,
      values.byteOffset,
      rows,
      leaves.byteOffset,
    );
    return leaves;
  };
}
