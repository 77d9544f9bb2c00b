import { ANY_NUMBER } from '../../model/trees.js';
import type { FeatureColumn } from '../../table/features.js';
import { gather } from '../../table/rows.js';
import type { Target } from '../../table/target.js';
import { meanTarget } from '../constant.js';
import { midpoint } from '../grow/binning.js';

const MOST_CUTS = 100;
export const MISSING_BIN = 255;

/** A feature as BART's rules see it: "is the bin at most `cut`?", for a cut below `cuts.length`. */
export interface Axis {
  readonly feature: number;
  /** [learned rows, then predicted rows] */
  readonly bins: Uint8Array;
  /** Rising. The largest value, or level position, in each bin but the last. */
  readonly cuts: readonly number[];
  /** [levels + 1]. For a category, each level's position by its mean target; missing comes last. */
  readonly positions?: Float64Array;
}

/** One for each feature that can be split. `followed` starts with `rows`, which alone set the cuts. */
export function makeAxes(
  columns: readonly FeatureColumn[],
  target: Target,
  rows: Uint32Array,
  followed: Uint32Array,
): Axis[] {
  return columns.flatMap((column, feature) => {
    const positions = column.levelCount > 0 ? levelPositions(column, target, rows) : undefined;
    const raw = gather(column.values, followed);
    const values = positions
      ? raw.map((code) => positions[Number.isNaN(code) ? column.levelCount : code])
      : raw;
    const cuts = quantileCuts(values.slice(0, rows.length));
    if (cuts.length === 0) return [];
    return { feature, cuts, positions, bins: Uint8Array.from(values, (value) => binOf(cuts, value)) };
  });
}

/** Nearly all sets of levels are useless, so rules draw from the sets that this order gives. */
function levelPositions(
  { values, levelCount }: FeatureColumn,
  target: Target,
  rows: Uint32Array,
): Float64Array {
  const mean = meanTarget(target, rows);
  const excess = new Float64Array(levelCount + 1);
  const size = new Float64Array(levelCount + 1);
  let total = 0;
  for (const row of rows) {
    const level = Number.isNaN(values[row]) ? levelCount : values[row];
    const weight = target.weights?.[row] ?? 1;
    const exposure = target.exposure?.[row] ?? 1;
    excess[level] += weight * (target.values[row] - mean * exposure);
    size[level] += weight * exposure;
    total += weight * exposure;
  }
  return excess.map((sum, level) => sum / (size[level] + total / rows.length));
}

function quantileCuts(values: Float64Array): number[] {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const steps: number[] = [];
  for (let at = 1; at < sorted.length; at++) if (sorted[at] > sorted[at - 1]) steps.push(at);
  const spacing = steps.length > MOST_CUTS ? sorted.length / MOST_CUTS : 0;
  const cuts: number[] = [];
  let last = 0;
  for (const at of steps) {
    if (at - last < spacing) continue;
    cuts.push(midpoint(sorted[at - 1], sorted[at]));
    last = at;
  }
  const someMissing = sorted.length > 0 && sorted.length < values.length;
  return someMissing ? [...cuts, ANY_NUMBER] : cuts;
}

function binOf(cuts: readonly number[], value: number): number {
  if (Number.isNaN(value)) return MISSING_BIN;
  let low = 0;
  for (let high = cuts.length; low < high;) {
    const middle = (low + high) >> 1;
    if (value <= cuts[middle]) high = middle;
    else low = middle + 1;
  }
  return low;
}
