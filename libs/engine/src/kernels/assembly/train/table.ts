import { Span, unbound } from './span';

export const MISSING: i32 = 0;

/** One feature, as codes that rise with its value. Written by learn/fit-table.ts. */
@unmanaged
export class Column {
  /** [rows], of `codeBytes` each. */
  codes: usize;
  codeBytes: i32;
  /** Counts MISSING too. */
  codeCount: i32;
  isCategory: i32;
  /** [codes]. The smallest and the largest value of each code; only for random thresholds. */
  lows: Span<f64>;
  highs: Span<f64>;
  /** The code that nearly all rows have; -1 if there is none. */
  commonCode: i32;
  /** 1 or -1 under a monotone constraint. */
  direction: i32;
  /** Where its cells start in a gradient histogram. */
  firstCell: i32;
}

export let columns = unbound<usize>();
/** [rows]. Each node of the growing tree owns a stretch. */
export let rows = unbound<Span<u32>>();
/** [rows] */
export let targets = unbound<Span<f64>>();
/** [rows] */
export let weights = unbound<Span<f64>>();
export let minLeafRows: i32 = 1;
export let randomThresholds: bool = false;

// @inline
export function columnAt(feature: i32): Column {
  return changetype<Column>(columns + usize(feature) * offsetof<Column>());
}
