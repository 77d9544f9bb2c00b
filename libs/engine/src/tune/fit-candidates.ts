import type { FitResult } from '../learn/learner.js';
import { learnerNamed } from '../learn/learners.js';
import type { Fold } from '../metrics/folds.js';
import { holdOut } from '../metrics/hold-out.js';
import type { Member } from '../model/member.js';
import type { Feature } from '../model/model.js';
import { deriveSeed } from '../table/random.js';
import { allRows } from '../table/rows.js';
import { fitWatched } from './auto/fit-watched.js';
import { dataWith, numberTerms } from './derive/term.js';
import { termsFor } from './derive/terms-for.js';
import { type Problem, splitBasis } from './problem.js';
import type { Candidate } from './search/strategy.js';
import { problemShape, settingsOf } from './settings.js';

/** In place of a fold's index: the fit on all of the problem's rows. */
export const ALL_ROWS = -1;

const STOPPING_SHARE = 0.1;
const SeedBranch = { RowShare: 0, StoppingRows: 1 } as const;

/** What fitting a candidate leaves. */
export interface Fitted {
  readonly member: Member;
  /** Features of its own, numbered on from the problem's. */
  readonly derived: readonly Feature[];
}

export interface CandidateFit {
  /** One of `sharingGroups`. */
  readonly candidates: readonly Candidate[];
  /** An index into the problem's folds, or ALL_ROWS. */
  readonly fold: number;
  readonly heldOut?: Uint32Array;
  readonly keepMember?: boolean;
  readonly shouldStop?: () => boolean;
}

export interface CandidateResult extends Omit<FitResult, 'member'> {
  readonly fitted?: Fitted;
}

/** It follows from the job and the fold alone, so a shared fit equals a separate one. */
export function fitSeed(problem: Problem, fold: number): number {
  return deriveSeed(problem.seed, fold);
}

export function trainingRows(problem: Problem, fold: number): Uint32Array {
  return fold === ALL_ROWS ? allRows(problem.data.features.rowCount) : problem.folds[fold].train;
}

/** Runs one fit, and reports each candidate as it is ready. */
export function fitCandidates(
  problem: Problem,
  { candidates, fold, ...given }: CandidateFit,
  report: (result: CandidateResult) => void,
): void {
  const [
    { algorithm, rowShare, features = [], watched, fewestRounds, mostNodes, secondsPerFold = Infinity },
  ] = candidates;
  const learner = learnerNamed(algorithm);
  const variants = candidates.map((candidate) => settingsOf(candidate, problemShape(problem)));
  const seed = fitSeed(problem, fold);
  const rows = shareOfRows(problem, trainingRows(problem, fold), rowShare, seed);
  const terms = features.length > 0 ? termsFor(problem, features, rows, seed) : undefined;
  // Deriving is paid once for a fold, so counting it would be unfair to the first trial that does.
  const endAt = fold === ALL_ROWS ? Infinity : performance.now() + 1000 * secondsPerFold;
  const request = { ...given, data: terms ? dataWith(problem.data, terms) : problem.data, rows, seed };
  const finish = ({ member, ...result }: FitResult): void => {
    const numbered = member && terms && numberTerms(member, terms, problem.blank.features.length);
    report({ ...result, fitted: numbered ?? (member && { member, derived: [] }) });
  };
  const setAside = (): Fold | undefined => stoppingSplit(problem, rows, seed);
  if (watched) {
    const watching = {
      problem,
      learner,
      request,
      test: problem.folds[fold]?.test,
      setAside,
      endAt,
      fewestRounds,
      mostNodes,
    };
    variants.forEach((params, variant) => finish({ ...fitWatched(watching, params), variant }));
  } else {
    const split = variants[0].early_stopping === true ? setAside() : undefined;
    let isLate = false;
    const shouldStop = (): boolean =>
      (given.shouldStop?.() ?? false) || (isLate ||= performance.now() > endAt);
    learner.fit(
      { ...request, rows: split?.train ?? rows, stoppingRows: split?.test, variants, shouldStop },
      finish,
    );
    // A part of such a fit would be ranked under settings that it does not show.
    if (isLate) throw new Error('The search dropped this trial, which outran its share of the time limit.');
  }
}

/** Fits one candidate and keeps what it learned. */
export function fitCandidate(
  problem: Problem,
  candidate: Candidate,
  request: Omit<CandidateFit, 'candidates' | 'keepMember'>,
): CandidateResult & { fitted: Fitted } {
  const results: CandidateResult[] = [];
  // Outside the search, a share of its time limit must not fail a fit.
  const candidates = [candidate.watched ? candidate : { ...candidate, secondsPerFold: undefined }];
  fitCandidates(problem, { ...request, candidates, keepMember: true }, (result) => results.push(result));
  const [{ fitted, ...result }] = results;
  if (!fitted) throw new Error(`The ${candidate.algorithm} learner kept no model.`);
  return { ...result, fitted };
}

function shareOfRows(problem: Problem, rows: Uint32Array, share = 1, seed: number): Uint32Array {
  if (share >= 1) return rows;
  return holdOut({ target: problem.data.target }, rows, 1 - share, deriveSeed(seed, SeedBranch.RowShare))
    .train;
}

/** Rows apart from those being scored, which respect groups and time as the folds do. */
function stoppingSplit(problem: Problem, rows: Uint32Array, seed: number): Fold | undefined {
  const split = holdOut(splitBasis(problem), rows, STOPPING_SHARE, deriveSeed(seed, SeedBranch.StoppingRows));
  return split.test.length > 0 && split.train.length > 0 ? split : undefined;
}
