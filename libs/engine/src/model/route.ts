import { SplitKind } from './trees.js';
import type { Trees } from './trees.js';

/** 1 if a value, NaN for missing, takes the left branch of a split, else 0. Arithmetic spares a branch. */
export function goesLeft(trees: Trees, node: number, value: number): number {
  const kind = trees.kind[node];
  const threshold = trees.threshold[node];
  if (kind === SplitKind.Category) return inSet(trees, threshold, value);
  return +(value <= threshold) | (+(value !== value) & +(kind === SplitKind.NumberMissingLeft));
}

/** The codes that a category split sends left. */
export function leftCodes({ setCodes, setStarts, threshold }: Trees, node: number): Int32Array {
  return setCodes.subarray(setStarts[threshold[node]], setStarts[threshold[node] + 1]);
}

function inSet({ setCodes, setStarts }: Trees, set: number, code: number): number {
  let at = setStarts[set];
  let span = setStarts[set + 1] - at;
  if (span === 0) return 0;
  for (; span > 1; span -= span >> 1) at += (span >> 1) * +(setCodes[at + (span >> 1)] <= code);
  return +(setCodes[at] === code);
}
