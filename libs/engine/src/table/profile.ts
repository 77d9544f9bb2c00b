import { holdsNumbers, MISSING_CODE } from './table.js';
import type { CategoryColumn, Column, ColumnType, NumberColumn } from './table.js';
import { Tallier } from './tally.js';
import type { Tally } from './tally.js';

/** A column in brief. Dates are seconds since the epoch. A column without values has no figures. */
export interface ColumnProfile {
  name: string;
  type: ColumnType;
  missing: number;
  distinct: number;
  /** The column only names its rows, so it is no feature unless asked for. */
  identifier: boolean;
  min?: number;
  max?: number;
  mean?: number;
  /** Every value is a whole number. */
  whole?: boolean;
  quantiles?: { p5: number; p25: number; p50: number; p75: number; p95: number };
  /** Bins include their lower edge, and the last one both. There is one more edge than counts. */
  histogram?: { edges: number[]; counts: number[] };
  /** The commonest values first. Numbers have them only when they all fit. */
  top?: { value: string | number; count: number }[];
}

type Figures = Omit<ColumnProfile, 'name' | 'type' | 'identifier'>;

const HISTOGRAM_BINS = 20;
/** Keeps a sum from overflowing. As a power of two, it changes no digit. */
const HEADROOM = 2 ** 32;
const TOP_VALUES = 20;
const LONGEST_TOP_VALUE = 200;

/** @param tallier The columns of a table can share one. */
export function profileColumn(column: Column, tallier?: Tallier): Omit<ColumnProfile, 'identifier'> {
  const figures = holdsNumbers(column) ? profileNumbers(column, tallier) : profileCategories(column);
  return { name: column.name, type: column.type, ...figures };
}

function profileNumbers(column: NumberColumn, tallier = new Tallier(column.values.length)): Figures {
  const tally = tallier.tally(column.values);
  const { values } = tally;
  const distinct = values.length;
  const present = rowsBefore(tally, distinct);
  const missing = column.values.length - present;
  if (present === 0) return { missing, distinct };

  const countOf = (index: number): number => rowsBefore(tally, index + 1) - rowsBefore(tally, index);
  const [min, max] = [values[0], values[distinct - 1]];
  const mean = Math.min(Math.max(meanOf(values, tally.ends), min), max);
  const [p5, p25, p50, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map((share) => quantile(tally, share));
  const whole = values.every(Number.isInteger);
  const top =
    distinct > TOP_VALUES
      ? undefined
      : Array.from(values, (value, index) => ({ value, count: countOf(index) }));
  return {
    missing,
    distinct,
    min,
    max,
    mean,
    whole,
    quantiles: { p5, p25, p50, p75, p95 },
    histogram: histogram(tally, whole),
    top: top?.sort((a, b) => b.count - a.count),
  };
}

function meanOf(values: Tally['values'], ends: Tally['ends']): number {
  let [sum, before] = [0, 0];
  for (let index = 0; index < values.length; before = ends[index++])
    sum += values[index] * ((ends[index] - before) / HEADROOM);
  return (sum / before) * HEADROOM;
}

/** How many rows have a value before the one at `index`. */
function rowsBefore({ ends }: Tally, index: number): number {
  return index === 0 ? 0 : ends[index - 1];
}

/** Written so that it cannot overflow, and gives a repeated value exactly. */
function between(low: number, high: number, share: number): number {
  return low === high ? low : low * (1 - share) + high * share;
}

function quantile({ values, ends }: Tally, share: number): number {
  const position = (ends[ends.length - 1] - 1) * share;
  const at = (rank: number): number => values[countWhile(ends, (end) => end <= rank)];
  return between(at(Math.floor(position)), at(Math.ceil(position)), position % 1);
}

/** How many values pass a test that holds up to some point. */
function countWhile(sorted: ArrayLike<number>, test: (value: number) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

function histogram(tally: Tally, whole: boolean): Figures['histogram'] {
  const { values } = tally;
  const edges = binEdges(values[0], values[values.length - 1], whole);
  const bounds = [...edges.slice(0, -1), Infinity].map((edge) =>
    rowsBefore(
      tally,
      countWhile(values, (value) => value < edge),
    ),
  );
  return { edges, counts: bounds.slice(1).map((end, bin) => end - bounds[bin]) };
}

function binEdges(min: number, max: number, whole: boolean): number[] {
  const spaced = (bins: number, end: number): number[] =>
    Array.from({ length: bins + 1 }, (_, edge) => between(min, end, edge / bins));
  const span = max - min + 1;
  if (!whole || !Number.isSafeInteger(span)) return spaced(min === max ? 1 : HISTOGRAM_BINS, max);
  // Each bin spans equally many whole numbers, or an even column would look like a comb.
  const width = Math.ceil(span / HISTOGRAM_BINS);
  const bins = Math.ceil(span / width);
  return spaced(bins, min + bins * width).map(Math.round);
}

function profileCategories({ levels, codes }: CategoryColumn): Figures {
  const counts = new Uint32Array(levels.length);
  let missing = 0;
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === MISSING_CODE) missing++;
    else counts[codes[row]]++;
  }
  const top = commonest(counts).map((code) => ({
    value: shorten(levels[code], LONGEST_TOP_VALUE),
    count: counts[code],
  }));
  return { missing, distinct: levels.length, top };
}

/** The first few codes by falling count, without sorting a million ids. */
function commonest(counts: Uint32Array): number[] {
  const top: number[] = [];
  for (let code = 0; code < counts.length; code++) {
    if (top.length === TOP_VALUES && counts[code] <= counts[top[TOP_VALUES - 1]]) continue;
    top.splice(
      countWhile(top, (other) => counts[other] >= counts[code]),
      0,
      code,
    );
    top.length = Math.min(top.length, TOP_VALUES);
  }
  return top;
}

/** Cuts a long text, but never through a character. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}
