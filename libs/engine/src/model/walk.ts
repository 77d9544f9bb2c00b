import type { FeatureTable } from '../table/features.js';
import { firstScoreOf, weightOfTree } from './member.js';
import type { TreeMember } from './member.js';
import { goesLeft } from './route.js';
import { LEAF } from './trees.js';
import type { Trees } from './trees.js';

/** About this many walks, each of one row down one tree, are under way at a time. */
const WALKS = 2048;
const walkers = new Int32Array(WALKS);
const walkRoots = new Int32Array(WALKS);
const walkRows = new Int32Array(WALKS);
const walkNodes = new Int32Array(WALKS);

/** For each of the ascending `stops`, the weighted leaf values of that many rounds, as [rows × scores]. */
export function walkRounds(
  member: TreeMember,
  features: FeatureTable,
  stops: readonly number[],
): Float64Array[] {
  const { rowCount } = features;
  const columns = features.columns.map(({ values }) => values);
  const sums = new Float64Array(rowCount * member.base.length);
  const treesAtOnce = Math.max(1, Math.floor(WALKS / rowCount));
  let tree = 0;
  return stops.map((stop, stage) => {
    const end = stop * member.treesPerRound;
    while (tree < end) {
      const trees = { from: tree, to: Math.min(tree + treesAtOnce, end) };
      for (let row = 0; row < rowCount; row += WALKS) {
        addTrees(member, columns, trees, { from: row, to: Math.min(row + WALKS, rowCount) }, sums);
      }
      tree = trees.to;
    }
    return stage === stops.length - 1 ? sums : sums.slice();
  });
}

interface Span {
  readonly from: number;
  readonly to: number;
}

function addTrees(
  member: TreeMember,
  columns: Float64Array[],
  trees: Span,
  rows: Span,
  sums: Float64Array,
): void {
  const { starts, width, value } = member.trees;
  const scores = member.base.length;
  let walks = 0;
  for (let tree = trees.from; tree < trees.to; tree++) {
    for (let row = rows.from; row < rows.to; row++, walks++) {
      walkRoots[walks] = walkNodes[walks] = starts[tree];
      walkRows[walks] = row;
    }
  }
  walkToLeaves(member.trees, columns, walks);
  for (let tree = trees.from, walk = 0; tree < trees.to; tree++) {
    const weight = weightOfTree(member, tree);
    const first = firstScoreOf(member, tree);
    for (let row = rows.from; row < rows.to; row++, walk++) {
      for (let k = 0; k < width; k++)
        sums[row * scores + first + k] += weight * value[walkNodes[walk] * width + k];
    }
  }
}

/**
 * Moves every unfinished walk one step, again and again. No step waits for the one before it or
 * branches on its answer, so the processor overlaps their cache misses.
 */
function walkToLeaves(trees: Trees, columns: Float64Array[], walks: number): void {
  const { feature, left } = trees;
  let open = 0;
  for (let walk = 0; walk < walks; walk++) if (feature[walkNodes[walk]] !== LEAF) walkers[open++] = walk;
  while (open > 0) {
    let kept = 0;
    for (let i = 0; i < open; i++) {
      const walk = walkers[i];
      const node = walkNodes[walk];
      const next =
        walkRoots[walk] + left[node] + 1 - goesLeft(trees, node, columns[feature[node]][walkRows[walk]]);
      walkNodes[walk] = next;
      walkers[kept] = walk;
      kept += +(feature[next] !== LEAF);
    }
    open = kept;
  }
}
