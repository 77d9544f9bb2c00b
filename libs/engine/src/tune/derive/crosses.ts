import { deriveSeed } from '../../table/random.js';
import { allRows, gather } from '../../table/rows.js';
import { encode, innerParts, MOST_PLAIN_LEVELS } from './encodings.js';
import { cross, type Key, makeKeys, numberValues } from './keys.js';
import { Screen } from './screen.js';
import { outcomesOf, quickFit, sampleRows, type Site } from './survey.js';
import { dataWith, type DerivedTerm, ownTerms, type Term } from './term.js';

const SCREENED_ROWS = 50_000;
const FITTED_ROWS = 20_000;
const MOST_CROSSES = 8;
const EXTENDED_PAIRS = 4;
const SHORTLIST = 20;
/** In standard errors. A few hundred groupings are tried, so chance alone reaches about 3. */
const LEAST_EVIDENCE = 3;
/** A key that the others imply, as a date does its weekday, must not join by chance. */
const DISCOUNT_PER_KEY = 0.93;

interface Grouping {
  readonly keys: readonly Key[];
  readonly evidence: number;
}

const strongestFirst = (a: Grouping, b: Grouping): number => b.evidence - a.evidence;

/** Tries each key, each pair, and a third key beside the best pairs. */
function chooseGroupings(keys: readonly Key[], rows: Uint32Array, screen: Screen): Grouping[] {
  const hashesOf = new Map(
    keys.map((key, index) => [
      key,
      numberValues(gather(key.term.column.values, rows)).map((code) => deriveSeed(index, code)),
    ]),
  );
  const hashes = new Int32Array(rows.length);
  const jointHashes = (joined: readonly Key[]): Int32Array => {
    hashes.fill(0);
    for (const own of joined.flatMap((key) => hashesOf.get(key) ?? [])) {
      for (let at = 0; at < hashes.length; at++) hashes[at] ^= own[at];
    }
    return hashes;
  };
  const measure = (joined: readonly Key[]): Grouping => ({
    keys: joined,
    evidence: screen.evidence(jointHashes(joined)) * DISCOUNT_PER_KEY ** (joined.length - 1),
  });
  const extend = (joined: readonly Key[], others: readonly Key[]): Grouping[] =>
    others
      .filter((other) => joined.every(({ source }) => source !== other.source))
      .map((other) => measure([...joined, other]));

  const singles = keys.filter(({ term }) => term.column.levelCount === 0).map((key) => measure([key]));
  const pairs = keys.flatMap((key, index) => extend([key], keys.slice(0, index))).sort(strongestFirst);
  const triples = pairs.slice(0, EXTENDED_PAIRS).flatMap((pair) => extend(pair.keys, keys));
  let open = [singles, pairs, triples].flatMap((list) => list.sort(strongestFirst).slice(0, SHORTLIST));
  const chosen: Grouping[] = [];
  while (chosen.length < MOST_CROSSES) {
    const [best, ...rest] = open.filter(({ evidence }) => evidence >= LEAST_EVIDENCE).sort(strongestFirst);
    if (!best) break;
    chosen.push(best);
    screen.explainAway(jointHashes(best.keys));
    open = rest.map((grouping) => measure(grouping.keys));
  }
  return chosen;
}

/** Encodings of the joint values, such as a place on a day, that explain what a quick model misses. */
export function crosses(site: Site): DerivedTerm[] {
  const { problem, rows, seed } = site;
  const { target } = problem.data;
  const keys = makeKeys(site);
  const width = Math.max(target.classCount, 1);
  // Categories of many levels would fit their own rows' noise, and so hide what crosses can add.
  const smooth = ownTerms(problem).filter(({ column }) => column.levelCount <= MOST_PLAIN_LEVELS);
  const { predictions } = quickFit(dataWith(problem.data, smooth), {
    rows: sampleRows(rows, FITTED_ROWS, seed),
    heldOut: rows,
    seed,
  });
  const places = sampleRows(allRows(rows.length), SCREENED_ROWS, seed);
  const screened = places.map((at) => rows[at]);
  const screen = new Screen(outcomesOf(target, screened, gather(predictions, places, width)));

  const codes = new Map<Term, Int32Array>();
  const codesOf = (term: Term): Int32Array => {
    const known = codes.get(term) ?? numberValues(term.column.values);
    codes.set(term, known);
    return known;
  };
  const parts = innerParts(site);
  const outcomes = outcomesOf(target, rows);
  return chooseGroupings(keys, screened, screen).flatMap((grouping) => {
    const category = cross(
      grouping.keys.map(({ term }) => term),
      codesOf,
    );
    return outcomes.map((outcome) => encode(site, parts, category, outcome));
  });
}
