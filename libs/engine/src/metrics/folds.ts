import { InputError } from '../table/input-error.js';
import { deriveSeed, Random } from '../table/random.js';
import { allRows } from '../table/rows.js';
import { dealGroups, rowsByGroup, shuffledStrata, type SplitBasis, timeCuts } from './dealing.js';

/** Row indices, ascending. */
export interface Fold {
  readonly train: Uint32Array;
  readonly test: Uint32Array;
}

export interface FoldPlan {
  readonly folds: number;
  readonly repeats?: number;
  /** Training ends more than this long before each test starts, in the units of the times. */
  readonly gap?: number;
  /** [rows]. Each distinct value is a fold, in rising order. A row with NaN is only ever trained on. */
  readonly given?: Float64Array;
  readonly seed: number;
}

/** All repeats, one after another. Given and time-ordered folds have nothing to repeat. */
export function makeFolds(basis: SplitBasis, plan: FoldPlan): Fold[] {
  const rows = allRows(basis.target.values.length);
  if (plan.given) return givenFolds(rows, plan.given);
  if (basis.times) return timeFolds(rows, basis.times, plan);
  const groups = basis.groups && rowsByGroup(basis.groups, rows);
  requireEnough(plan.folds, (groups ?? rows).length, groups ? 'groups' : 'rows');
  return Array.from({ length: plan.repeats ?? 1 }, (_, repeat) => {
    const random = new Random(deriveSeed(plan.seed, repeat));
    const evenShares = new Array<number>(plan.folds).fill(1 / plan.folds);
    const foldOf = groups
      ? dealGroups(basis, groups, evenShares, random)
      : dealRows(shuffledStrata(basis, rows, random).flat(), plan.folds);
    return evenShares.map((_share, fold) => splitRows(rows, (row) => foldOf[row] === fold));
  }).flat();
}

export function splitRows(rows: Uint32Array, isTested: (row: number) => boolean): Fold {
  const train = new Uint32Array(rows.length);
  const test = new Uint32Array(rows.length);
  let trained = 0;
  let tested = 0;
  for (const row of rows) {
    if (isTested(row)) test[tested++] = row;
    else train[trained++] = row;
  }
  return { train: train.slice(0, trained), test: test.slice(0, tested) };
}

function dealRows(order: readonly number[], folds: number): Int32Array {
  const foldOf = new Int32Array(order.length);
  order.forEach((row, position) => (foldOf[row] = position % folds));
  return foldOf;
}

function requireEnough(needed: number, available: number, what: string): void {
  if (available >= needed) return;
  throw new InputError(
    `These folds need at least ${needed} ${what}, but there are ${available}. Ask for fewer folds.`,
    '/cv/folds',
  );
}

export const MAX_GIVEN_FOLDS = 1000;

function givenFolds(rows: Uint32Array, given: Float64Array): Fold[] {
  const labels = [...new Set(given)].filter((label) => !Number.isNaN(label)).sort((a, b) => a - b);
  const hasTrainingOnlyRows = given.includes(NaN);
  if (labels.length < (hasTrainingOnlyRows ? 1 : 2) || labels.length > MAX_GIVEN_FOLDS) {
    throw new InputError(
      `A fold column needs 2 to ${MAX_GIVEN_FOLDS} distinct values, but this one has ${labels.length}.`,
      '/cv/foldColumn',
    );
  }
  return labels.map((label) => splitRows(rows, (row) => given[row] === label));
}

/** The rows are cut into folds + 1 blocks of about equal size, and never between equal times. */
function timeFolds(rows: Uint32Array, times: Float64Array, { folds, gap = 0 }: FoldPlan): Fold[] {
  const allCuts = timeCuts(times);
  requireEnough(folds + 1, allCuts.length + 1, 'distinct times');
  const first = times.reduce((a, b) => Math.min(a, b));
  const cuts = allCuts.filter(({ time }) => first + gap < time);
  if (cuts.length < folds) {
    throw new InputError(`A gap of ${gap} leaves too few rows to train on. Use a shorter gap.`, '/cv/gap');
  }
  const starts: number[] = [];
  for (let fold = 0, at = 0; fold < folds; fold++, at++) {
    const wanted = ((fold + 1) * rows.length) / (folds + 1);
    while (at < cuts.length - (folds - fold) && cuts[at].before < wanted) at++;
    starts.push(cuts[at].time);
  }
  return starts.map((start, fold) => ({
    train: rows.filter((row) => times[row] + gap < start),
    test: rows.filter((row) => times[row] >= start && times[row] < (starts[fold + 1] ?? Infinity)),
  }));
}
