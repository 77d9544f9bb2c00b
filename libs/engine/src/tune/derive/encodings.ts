import { meaningOfMean } from '../../model/feature-names.js';
import { deriveSeed } from '../../table/random.js';
import { gather } from '../../table/rows.js';
import { type Outcome, outcomesOf, type Site } from './survey.js';
import { derive, type DerivedTerm, ownTerms, type Term } from './term.js';

const PARTS = 10;
/** In rows: how much of the overall mean each level's mean is mixed with. */
const SMOOTHING = { least: 1, most: 40 };
/** Trees split a category of fewer levels well enough. */
export const FEWEST_ENCODED_LEVELS = 8;
/** Splits on a category of more levels fit noise, so its encodings take its place. */
export const MOST_PLAIN_LEVELS = 32;

/** [rows]. Rows of one group share a part, and parts follow the order of time. */
export function innerParts({ problem: { groups, times }, rows, seed }: Site): Uint32Array {
  if (!times) return rows.map((row) => (deriveSeed(seed, groups ? groups[row] : row) >>> 0) % PARTS);
  const sorted = gather(times, rows).sort();
  const starts = Array.from({ length: PARTS }, (_, part) => sorted[Math.floor((part * rows.length) / PARTS)]);
  return rows.map((row) => starts.findLastIndex((start) => start <= times[row]));
}

/** The variance within levels over that between them, which is the best smoothing for a normal model. */
function smoothingFor(levelOf: Uint32Array, levels: number, { sums, masses }: Outcome, mean: number): number {
  const [excess, size] = [new Float64Array(levels), new Float64Array(levels)];
  let [agreement, pairs, squares] = [0, 0, 0];
  for (let at = 0; at < levelOf.length; at++) {
    const own = sums[at] - mean * masses[at];
    agreement += own * excess[levelOf[at]];
    pairs += masses[at] * size[levelOf[at]];
    if (masses[at] > 0) squares += (own * own) / masses[at];
    excess[levelOf[at]] += own;
    size[levelOf[at]] += masses[at];
  }
  if (!(agreement > 0)) return SMOOTHING.most;
  const ratio = squares / levelOf.length / (agreement / pairs) - 1;
  return Math.min(SMOOTHING.most, Math.max(SMOOTHING.least, ratio));
}

/**
 * Each level's smoothed mean outcome. A training row gets the mean of the other parts, or under
 * time order of the earlier ones, so that its own target never reaches its feature.
 */
export function encode(site: Site, parts: Uint32Array, category: Term, outcome: Outcome): DerivedTerm {
  const { rows, problem } = site;
  const { values: codes, levelCount } = category.column;
  const { sums, masses } = outcome;
  const levelOf = rows.map((row) => (Number.isNaN(codes[row]) ? levelCount : codes[row]));
  const mean = sums.reduce((sum, value) => sum + value, 0) / rows.length;
  const smoothing = smoothingFor(levelOf, levelCount + 1, outcome, mean);

  // Both [levels + 1][PARTS + 1]: running totals over the parts.
  const excess = new Float64Array((levelCount + 1) * (PARTS + 1));
  const size = new Float64Array(excess.length);
  for (let at = 0; at < rows.length; at++) {
    const cell = levelOf[at] * (PARTS + 1) + parts[at] + 1;
    excess[cell] += sums[at] - mean * masses[at];
    size[cell] += masses[at];
  }
  for (let cell = 1; cell < excess.length; cell++) {
    if (cell % (PARTS + 1) === 0) continue;
    excess[cell] += excess[cell - 1];
    size[cell] += size[cell - 1];
  }
  /** The level's mean without the parts from `from` up to `to`. */
  const meanWithout = (level: number, from: number, to: number): number => {
    const first = level * (PARTS + 1);
    const kept = (totals: Float64Array): number =>
      totals[first + from] + (totals[first + PARTS] - totals[first + to]);
    return mean + kept(excess) / (kept(size) + smoothing);
  };

  const values = new Float64Array(levelCount).map((_, level) => meanWithout(level, 0, 0));
  const meaning = meaningOfMean(problem.blank, outcome.output);
  const term = derive({ kind: 'lookup', values, missing: meanWithout(levelCount, 0, 0), meaning }, [
    category,
  ]);
  for (let at = 0; at < rows.length; at++) {
    term.column.values[rows[at]] = meanWithout(levelOf[at], parts[at], problem.times ? PARTS : parts[at] + 1);
  }
  return term;
}

/** How many rows have each level. It reads no target, so it counts all of the problem's rows. */
function countLevels(category: Term): DerivedTerm {
  const counts = new Float64Array(category.column.levelCount);
  for (const code of category.column.values) if (code >= 0) counts[code]++;
  return derive({ kind: 'lookup', values: counts, missing: 0, meaning: 'rows' }, [category]);
}

/** The mean target and the frequency of each level, for the categories that have many. */
export function encodings(site: Site): DerivedTerm[] {
  const parts = innerParts(site);
  const outcomes = outcomesOf(site.problem.data.target, site.rows);
  return ownTerms(site.problem)
    .filter(({ column }) => column.levelCount >= FEWEST_ENCODED_LEVELS)
    .flatMap((category) => [
      ...outcomes.map((outcome) => encode(site, parts, category, outcome)),
      countLevels(category),
    ]);
}
