import { sortedNumbers } from '../kernels/sorted-numbers.js';
import { gather } from '../table/rows.js';
import { Guide } from './grow/sorted-search.js';

/** Rows by their value in one column. */
export interface ValueGroups {
  /** [groups]. Ascending, then NaN if any row is missing. */
  readonly values: Float64Array;
  /** [groups + 1]. Group g is `rows` from starts[g] up to starts[g + 1]. */
  readonly starts: Uint32Array;
  readonly rows: Uint32Array;
}

export function groupByValue(column: Float64Array, rows: Uint32Array): ValueGroups {
  const sorted = sortedNumbers(gather(column, rows));
  const starts = new Uint32Array(rows.length + 1);
  let count = 0;
  for (let at = 0; at < sorted.length; at++) {
    if (count > 0 && sorted[at] === sorted[count - 1]) continue;
    starts[count] = at;
    sorted[count++] = sorted[at];
    if (Number.isNaN(sorted[at])) break;
  }
  starts[count] = rows.length;
  const values = sorted.subarray(0, count);
  const guide = new Guide(Number.isNaN(values.at(-1)) ? values.subarray(0, -1) : values);
  const next = starts.slice();
  const grouped = new Uint32Array(rows.length);
  for (const row of rows)
    grouped[next[Number.isNaN(column[row]) ? count - 1 : guide.lastAtMost(column[row])]++] = row;
  return { values, starts: starts.subarray(0, count + 1), rows: grouped };
}
