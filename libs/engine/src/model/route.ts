import { LEAF, SplitKind } from './trees.js';
import type { Trees } from './trees.js';

/** Whether a value, NaN for missing, takes the left branch of a split. */
export function goesLeft(trees: Trees, node: number, value: number): boolean {
  const kind = trees.kind[node];
  const threshold = trees.threshold[node];
  if (kind === SplitKind.NumberMissingRight) return value <= threshold;
  if (kind === SplitKind.NumberMissingLeft) return !(value > threshold);
  return inSet(trees, threshold, value);
}

/** The codes that a category split sends left. */
export function leftCodes({ setCodes, setStarts, threshold }: Trees, node: number): Int32Array {
  return setCodes.subarray(setStarts[threshold[node]], setStarts[threshold[node] + 1]);
}

/** The leaf that a row reaches from `node`, in the tree that starts at `root`. */
export function leafOf(
  trees: Trees,
  root: number,
  node: number,
  columns: readonly Float64Array[],
  row: number,
): number {
  const { feature, left } = trees;
  while (feature[node] !== LEAF) {
    node = root + left[node] + 1 - Number(goesLeft(trees, node, columns[feature[node]][row]));
  }
  return node;
}

function inSet({ setCodes, setStarts }: Trees, set: number, code: number): boolean {
  let low = setStarts[set];
  let high = setStarts[set + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (setCodes[middle] === code) return true;
    if (setCodes[middle] < code) low = middle + 1;
    else high = middle;
  }
  return false;
}
