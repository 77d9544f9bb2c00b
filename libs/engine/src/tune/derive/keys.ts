import { quantilesOf, sampleRows, type Site, typeOf } from './survey.js';
import { derive, type DerivedTerm, type OwnTerm, type Term } from './term.js';

/** A feature with few enough values that rows share them. */
export interface Key {
  readonly term: Term;
  /** The problem's feature that it is made from. */
  readonly source: number;
}

const HOUR_SECONDS = 3600;
const DATE_STEPS = [1, 4, 24, 7 * 24].map((hours) => hours * HOUR_SECONDS);
const COARSE_STEPS = 10;
const SAMPLE_ROWS = 2000;
/** A number is a key as it stands if a sample has at most this many of its values. */
const MOST_VALUES = { asItIs: 300, uncut: 32 };
const MOST_KEYS = 18;
const MOST_LEVELS = 30_000;

function keyTerms({ problem }: Site, term: OwnTerm, sample: Uint32Array): Term[] {
  const { values, levelCount } = term.column;
  if (levelCount > 0) return [term];
  const stepped = (step: number): Term => derive({ kind: 'floor', step }, [term]);
  const [low, high] = quantilesOf(values, sample, [0.02, 0.98]);
  if (typeOf(problem, term) === 'datetime') {
    const isFine = (step: number): boolean => sample.some((row) => values[row] % step > 0);
    const steps = DATE_STEPS.filter((step) => step < high - low && isFine(step)).map(stepped);
    return steps.length < DATE_STEPS.length ? [term, ...steps] : steps;
  }
  const distinct = new Set(Array.from(sample, (row) => values[row])).size;
  const coarse =
    distinct > MOST_VALUES.uncut && high > low
      ? [stepped(Number(((high - low) / COARSE_STEPS).toPrecision(1)))]
      : [];
  return distinct <= MOST_VALUES.asItIs ? [term, ...coarse] : coarse;
}

/** Keys from the most useful features. */
export function makeKeys(site: Site): Key[] {
  const sample = sampleRows(site.rows, SAMPLE_ROWS, site.seed);
  const keys: Key[] = [];
  for (const own of site.ranked()) {
    if (keys.length >= MOST_KEYS) break;
    keys.push(...keyTerms(site, own, sample).map((term) => ({ term, source: own.index })));
  }
  return keys;
}

/** [rows]. Equal values get equal numbers, counted from 0 as they appear; −1 is missing. */
export function numberValues(values: Float64Array): Int32Array {
  const numbers = new Map<number, number>();
  const codes = new Int32Array(values.length).fill(-1);
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    let code = numbers.get(values[row]);
    if (code === undefined) numbers.set(values[row], (code = numbers.size));
    codes[row] = code;
  }
  return codes;
}

/**
 * The category of the terms' joint values. Values that occur once are left out. It reads no target,
 * so it is the same in every fold, and a model stores it once.
 */
export function cross(terms: readonly Term[], codesOf: (term: Term) => Int32Array): DerivedTerm {
  const joint = terms.map(codesOf).reduce((left, right) => {
    const span = right.reduce((most, code) => Math.max(most, code), 0) + 1;
    const pairs = new Float64Array(left.length);
    for (let row = 0; row < left.length; row++)
      pairs[row] = left[row] < 0 || right[row] < 0 ? NaN : left[row] * span + right[row];
    return numberValues(pairs);
  });
  const counts: number[] = [];
  const firstRows: number[] = [];
  joint.forEach((code, row) => {
    if (code < 0) return;
    counts[code] = (counts[code] ?? 0) + 1;
    firstRows[code] ??= row;
  });
  const kept = [...counts.keys()]
    .sort((a, b) => counts[b] - counts[a])
    .filter((code, rank) => rank === 0 || (counts[code] > 1 && rank < MOST_LEVELS));
  const levelOf = new Float64Array(counts.length).fill(NaN);
  kept.forEach((code, level) => (levelOf[code] = level));
  const keys = new Float64Array(
    kept.flatMap((code) => terms.map(({ column }) => column.values[firstRows[code]])),
  );
  const values = new Float64Array(joint.length).map((_, row) => (joint[row] < 0 ? NaN : levelOf[joint[row]]));
  return { formula: { kind: 'cross', keys }, of: terms, column: { values, levelCount: kept.length } };
}
