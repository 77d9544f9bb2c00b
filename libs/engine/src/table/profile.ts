import { sortedValues } from './sorted-values.js';
import { holdsNumbers, MISSING_CODE } from './table.js';
import type { CategoryColumn, Column, ColumnType, NumberColumn } from './table.js';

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
const TOP_VALUES = 20;
const LONGEST_TOP_VALUE = 200;

/** @param room [rows], to sort in. The columns of a table can share one. */
export function profileColumn(column: Column, room?: Float64Array): Omit<ColumnProfile, 'identifier'> {
  const figures = holdsNumbers(column) ? profileNumbers(column, room) : profileCategories(column);
  return { name: column.name, type: column.type, ...figures };
}

function profileNumbers({ values }: NumberColumn, room?: Float64Array): Figures {
  const sorted = sortedValues(values, room);
  const missing = values.length - sorted.length;
  if (sorted.length === 0) return { missing, distinct: 0 };

  let distinct = 1;
  let sum = sorted[0];
  for (let i = 1; i < sorted.length; i++) {
    distinct += Number(sorted[i] !== sorted[i - 1]);
    sum += sorted[i];
  }
  const mean = Number.isFinite(sum) ? sum / sorted.length : sorted.reduce((a, b) => a + b / sorted.length, 0);
  const [p5, p25, p50, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map((share) => quantile(sorted, share));
  const [min, max] = [sorted[0], sorted[sorted.length - 1]];
  const whole = sorted.every(Number.isInteger);
  return {
    missing,
    distinct,
    min,
    max,
    mean: min === max ? min : mean,
    whole,
    quantiles: { p5, p25, p50, p75, p95 },
    histogram: histogram(sorted, whole),
    top: distinct <= TOP_VALUES ? countRuns(sorted) : undefined,
  };
}

/** Written so that it cannot overflow, and gives a repeated value exactly. */
function between(low: number, high: number, share: number): number {
  return low === high ? low : low * (1 - share) + high * share;
}

function quantile(sorted: Float64Array, share: number): number {
  const position = (sorted.length - 1) * share;
  return between(sorted[Math.floor(position)], sorted[Math.ceil(position)], position % 1);
}

/** How many values pass a test that holds up to some point. */
function countWhile(sorted: Float64Array, test: (value: number) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

function histogram(sorted: Float64Array, whole: boolean): Figures['histogram'] {
  const edges = binEdges(sorted[0], sorted[sorted.length - 1], whole);
  const starts = edges.slice(0, -1).map((edge) => countWhile(sorted, (value) => value < edge));
  return { edges, counts: starts.map((start, bin) => (starts[bin + 1] ?? sorted.length) - start) };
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

function countRuns(sorted: Float64Array): Figures['top'] {
  const runs: { value: number; count: number }[] = [];
  for (let start = 0; start < sorted.length;) {
    const value = sorted[start];
    const end = countWhile(sorted, (other) => other <= value);
    runs.push({ value, count: end - start });
    start = end;
  }
  return runs.sort((a, b) => b.count - a.count);
}

function profileCategories({ levels, codes }: CategoryColumn): Figures {
  const counts = new Uint32Array(levels.length);
  let missing = 0;
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === MISSING_CODE) missing++;
    else counts[codes[row]]++;
  }
  const top = [...levels.keys()]
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, TOP_VALUES)
    .map((code) => ({ value: shorten(levels[code], LONGEST_TOP_VALUE), count: counts[code] }));
  return { missing, distinct: levels.length, top };
}

/** Cuts a long text, but never through a character. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}
