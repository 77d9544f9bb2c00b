import type { TreeMember } from '../../model/member.js';
import { roundDivisor } from '../../model/predict-member.js';
import { LEAF, SplitKind, treeCount } from '../../model/trees.js';
import { block, loop, writeSearch, writeTables } from './dialect.js';
import type { Dialect } from './dialect.js';

/**
 * Writes the member's tables, and returns the statements that fill `raw` from the features `x`.
 * Trees are data and not nested branches, since no compiler copes with a million of those.
 */
export function* writeTrees(
  dialect: Dialect,
  owner: string,
  member: TreeMember,
): Generator<string, string[]> {
  const { trees, base } = member;
  const { int, double } = dialect.declare;
  const { start, feature, kind, threshold, next, leaves, offset } = yield* writeTables(dialect, owner, {
    start: trees.starts,
    feature: trees.feature,
    kind: trees.kind,
    ...packNodes(member),
    offset: base,
  });

  const branches = [
    `if (${kind}[node] == ${SplitKind.NumberMissingRight}) child += 1 - (value <= ${threshold}[node]);`,
    `else if (${kind}[node] == ${SplitKind.NumberMissingLeft}) child += value > ${threshold}[node];`,
  ];
  if (trees.setStarts.length > 1) {
    const { sets } = yield* writeTables(dialect, owner, { sets: trees.setStarts });
    const find = yield* writeSearch(dialect, `${owner}_categories`, trees.setCodes);
    branches.push(
      ...block('else', [
        `${int} set = ${dialect.toInt(`${threshold}[node]`)};`,
        `child += ${find}(value, ${sets}[set], ${sets}[set + 1]) < 0;`,
      ]),
    );
  }

  const score = base.length === 1 ? '0' : `tree % ${base.length}`;
  const divisor = dialect.number(roundDivisor(member));
  return [
    ...loop(dialect, 'k', base.length, ['raw[k] = 0;']),
    ...loop(dialect, 'tree', treeCount(trees), [
      `${int} root = ${start}[tree], node = root;`,
      ...block(`while (${feature}[node] != ${LEAF})`, [
        `${double} value = x[${feature}[node]];`,
        `${int} child = root + ${next}[node];`,
        ...branches,
        'node = child;',
      ]),
      ...(trees.width === 1
        ? [`raw[${score}] += ${leaves}[${next}[node]];`]
        : loop(dialect, 'k', trees.width, [`raw[k] += ${leaves}[${next}[node] + k];`])),
    ]),
    ...loop(dialect, 'k', base.length, [`raw[k] = ${offset}[k] + raw[k] / ${divisor};`]),
  ];
}

/** Fewer than the 2²⁴ entries that a Map can hold. */
const MOST_SHARED_LEAVES = 1 << 20;

/**
 * `next` [nodes] is a split's left child, or where a leaf's weighted values start in `leaves`. Equal
 * leaves share those, which is most of a forest of classes.
 */
function packNodes(member: TreeMember): { threshold: Float64Array; next: Int32Array; leaves: Float64Array } {
  const { starts, feature, value, width } = member.trees;
  const threshold = member.trees.threshold.slice();
  const next = member.trees.left.slice();
  const leaves = new Float64Array(value.length);
  const places = new Map<string | number, number>();
  let used = 0;
  for (let tree = 0; tree < treeCount(member.trees); tree++) {
    const weight = member.roundWeights[Math.floor(tree / member.treesPerRound)];
    for (let node = starts[tree]; node < starts[tree + 1]; node++) {
      if (feature[node] !== LEAF) continue;
      for (let k = 0; k < width; k++) leaves[used + k] = weight * value[node * width + k];
      const key = width === 1 ? leaves[used] : leaves.subarray(used, used + width).join();
      threshold[node] = 0;
      next[node] = places.get(key) ?? used;
      if (next[node] < used) continue;
      if (places.size < MOST_SHARED_LEAVES) places.set(key, used);
      used += width;
    }
  }
  return { threshold, next, leaves: leaves.subarray(0, used) };
}
