import { sortedNumbers } from '../../kernels/sorted-numbers.js';
import { MISSING } from '../../kernels/train.js';
import type { FeatureColumn, FeatureTable } from '../../table/features.js';
import { Random } from '../../table/random.js';
import { Guide } from './sorted-search.js';

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** A feature as small whole numbers. Code 0 is MISSING, and a number's codes rise with its value. */
export interface BinnedColumn {
  readonly isCategory: boolean;
  /** [rows] */
  readonly codes: Codes;
  /** [codes]. The smallest and the largest value that has each code. A category's value is its level. */
  readonly lows: Float64Array;
  readonly highs: Float64Array;
  /** The code that nearly all rows have, if there is one. Finders spend no work on it. */
  readonly commonCode?: number;
}

export interface BinLimits {
  /** Infinity gives every distinct number a code of its own. */
  readonly maxBins: number;
  /** The rarest levels beyond these count as missing. */
  readonly maxLevels: number;
}

export const EXACT: BinLimits = { maxBins: Infinity, maxLevels: Infinity };

/** Over a hundred rows for each bin, which places a quantile well enough. */
const SAMPLE_ROWS = 32_768;
const REFINEMENTS = 4;
const GLANCE_ROWS = 256;
const COMMON_SHARE = 0.85;

const cache = new WeakMap<FeatureColumn, Map<number, BinnedColumn>>();

/** Uses no labels, so folds and candidates share the result. */
export function binColumn(column: FeatureColumn, { maxBins, maxLevels }: BinLimits): BinnedColumn {
  const limit = column.levelCount > 0 ? Math.min(maxLevels, column.levelCount) : maxBins;
  const known = cache.get(column) ?? new Map<number, BinnedColumn>();
  const binned =
    known.get(limit) ??
    withCommonCode(column.levelCount > 0 ? binLevels(column, limit) : binNumbers(column.values, limit));
  cache.set(column, known.set(limit, binned));
  return binned;
}

/** Once told to stop, it leaves the remaining columns blank, so that a fit can still end with a model. */
export function binColumns(
  { columns, rowCount }: FeatureTable,
  limits: BinLimits,
  shouldStop: () => boolean,
): BinnedColumn[] {
  return columns.map((column) => (shouldStop() ? blankColumn(rowCount) : binColumn(column, limits)));
}

function blankColumn(rowCount: number): BinnedColumn {
  return {
    isCategory: false,
    codes: new Uint8Array(rowCount),
    lows: new Float64Array(1),
    highs: new Float64Array(1),
  };
}

/** Only speed depends on the answer, so a few hundred rows decide it. */
function withCommonCode({ isCategory, codes, lows, highs }: BinnedColumn): BinnedColumn {
  const random = new Random(0);
  const sample = new Uint32Array(GLANCE_ROWS).map(() => codes[random.below(codes.length)]).sort();
  const middle = sample[GLANCE_ROWS / 2];
  const share = (sample.lastIndexOf(middle) - sample.indexOf(middle) + 1) / GLANCE_ROWS;
  return { isCategory, codes, lows, highs, commonCode: share >= COMMON_SHARE ? middle : undefined };
}

function makeCodes(rowCount: number, largest: number): Codes {
  if (largest < 2 ** 8) return new Uint8Array(rowCount);
  return largest < 2 ** 16 ? new Uint16Array(rowCount) : new Uint32Array(rowCount);
}

function binLevels({ values, levelCount }: FeatureColumn, keptCount: number): BinnedColumn {
  let kept = Array.from({ length: levelCount }, (_, level) => level);
  if (keptCount < levelCount) {
    const counts = new Uint32Array(levelCount);
    for (const level of values) if (level >= 0) counts[level]++;
    kept = kept
      .sort((a, b) => counts[b] - counts[a])
      .slice(0, keptCount)
      .sort((a, b) => a - b);
  }
  const codeOfLevel = new Uint32Array(levelCount);
  kept.forEach((level, index) => (codeOfLevel[level] = index + 1));
  const codes = makeCodes(values.length, keptCount);
  for (let row = 0; row < values.length; row++)
    codes[row] = values[row] >= 0 ? codeOfLevel[values[row] | 0] : MISSING;
  const levels = Float64Array.from([NaN, ...kept]);
  return { isCategory: true, codes, lows: levels, highs: levels };
}

function binNumbers(values: Float64Array, maxBins: number): BinnedColumn {
  const sample = maxBins < Infinity && values.length > SAMPLE_ROWS ? drawSample(values) : values;
  let binned = assignCodes(values, binStarts(sortedNumbers(sample), maxBins));
  // The sample may miss rare values, such as a flag that is seldom set. Spare bins go to them.
  for (let round = 0; round < REFINEMENTS && sample.length < values.length; round++) {
    const { lows, highs } = binned;
    const missed = highs.filter((high, code) => high > lows[code]).slice(0, maxBins + 1 - lows.length);
    if (missed.length === 0) break;
    binned = assignCodes(values, Float64Array.from([...lows.subarray(1), ...missed]).sort());
  }
  return binned;
}

/** One value from each stretch of rows, or none where a stretch has only missing ones. */
function drawSample(values: Float64Array): Float64Array {
  const random = new Random(values.length);
  const stretch = values.length / SAMPLE_ROWS;
  const sample = new Float64Array(SAMPLE_ROWS);
  for (let i = 0; i < SAMPLE_ROWS; i++) {
    let row = Math.floor((i + random.uniform()) * stretch);
    for (let other = Math.ceil(i * stretch); Number.isNaN(values[row]) && other < (i + 1) * stretch;)
      row = other++;
    sample[i] = values[row];
  }
  return sample;
}

/** The first value of each bin. Bins hold about equal counts, but a very common value has its own. Overwrites `sorted`. */
function binStarts(sorted: Float64Array, maxBins: number): Float64Array {
  const distinct = sorted; // packed to the front as they are read
  const counts = new Uint32Array(sorted.length);
  let distinctCount = 0;
  let present = 0;
  for (; present < sorted.length && !Number.isNaN(sorted[present]); present++) {
    if (present === 0 || sorted[present] !== distinct[distinctCount - 1])
      distinct[distinctCount++] = sorted[present];
    counts[distinctCount - 1]++;
  }
  if (distinctCount <= maxBins) return distinct.subarray(0, distinctCount);

  const commonCount = present / maxBins;
  let rowsLeft = present;
  let binsLeft = maxBins;
  for (let i = 0; i < distinctCount; i++) {
    if (counts[i] < commonCount) continue;
    rowsLeft -= counts[i];
    binsLeft--;
  }
  const starts: number[] = [];
  for (let i = 0; i < distinctCount && starts.length < maxBins;) {
    starts.push(distinct[i]);
    let filled = counts[i++];
    if (filled >= commonCount) continue;
    const share = rowsLeft / Math.max(binsLeft--, 1);
    while (i < distinctCount && counts[i] < commonCount && filled + counts[i] / 2 <= share)
      filled += counts[i++];
    rowsLeft -= filled;
  }
  return Float64Array.from(starts);
}

function assignCodes(values: Float64Array, starts: Float64Array): BinnedColumn {
  const codes = makeCodes(values.length, starts.length);
  const lows = new Float64Array(starts.length + 1);
  lows.set(starts, 1);
  const highs = lows.slice();
  const guide = new Guide(starts);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    const code = guide.lastAtMost(value) + 1;
    codes[row] = code;
    if (value > highs[code]) highs[code] = value;
    else if (value < lows[code]) lows[code] = value;
  }
  return {
    isCategory: false,
    codes,
    lows,
    highs: highs.every((high, code) => high === lows[code]) ? lows : highs,
  };
}

/** Never `high` itself, even between neighbouring floats. */
export function midpoint(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  return middle >= low && middle < high ? middle : low;
}

/** A threshold that parts the codes up to `cut` from the rest: `wanted` if it does. */
export function thresholdAfter({ lows, highs }: BinnedColumn, cut: number, wanted: number): number {
  return wanted >= highs[cut] && wanted < lows[cut + 1] ? wanted : midpoint(highs[cut], lows[cut + 1]);
}
