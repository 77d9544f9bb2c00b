import { LRUCache } from 'lru-cache';
import type { Problem } from '../problem.js';
import { arithmetic } from './arithmetic.js';
import { crosses } from './crosses.js';
import { encodings, MOST_PLAIN_LEVELS } from './encodings.js';
import type { FeatureFamily } from './families.js';
import { projections } from './projections.js';
import { segments } from './segments.js';
import { rankFeatures, type Site } from './survey.js';
import { type OwnTerm, ownTerms, type Term } from './term.js';

interface Family {
  readonly make: (site: Site) => Term[];
  /** Which of the problem's features its terms stand in for. */
  readonly replaces?: (term: OwnTerm) => boolean;
}

const FAMILIES: Record<FeatureFamily, Family> = {
  encodings: { make: encodings, replaces: ({ column }) => column.levelCount > MOST_PLAIN_LEVELS },
  crosses: { make: crosses },
  arithmetic: { make: arithmetic },
  projections: { make: projections },
  segments: { make: segments, replaces: ({ column }) => column.levelCount === 0 },
};

const CACHE_BYTES = 400e6;
/** A value and its bin, and as much again for the operands. */
const BYTES_PER_CELL = 18;

/** Candidates on one fold share their terms, and with them the binning. */
const caches = new WeakMap<Problem, LRUCache<string, Term[]>>();

/** The problem's features and those of the families, fitted on `rows`. The seed must tell folds apart. */
export function termsFor(
  problem: Problem,
  families: readonly FeatureFamily[],
  rows: Uint32Array,
  seed: number,
): Term[] {
  const sizeCalculation = (terms: Term[]): number =>
    1 + terms.length * problem.inputs.rowCount * BYTES_PER_CELL;
  const cache =
    caches.get(problem) ?? new LRUCache<string, Term[]>({ maxSize: CACHE_BYTES, sizeCalculation });
  caches.set(problem, cache);
  let ranked: OwnTerm[] | undefined;
  const site: Site = { problem, rows, seed, ranked: () => (ranked ??= rankFeatures(problem, rows, seed)) };
  const derived = families.flatMap((family) => {
    const key = `${family} ${seed} ${rows.length}`;
    const terms = cache.get(key) ?? FAMILIES[family].make(site);
    cache.set(key, terms);
    return terms;
  });
  const kept = ownTerms(problem).filter(
    (term) => !families.some((family) => FAMILIES[family].replaces?.(term)),
  );
  return [...kept, ...derived];
}
