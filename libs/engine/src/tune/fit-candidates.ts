import type { FitResult } from '../learn/learner.js';
import { learnerNamed } from '../learn/learners.js';
import type { Params } from '../learn/params.js';
import type { Fold } from '../metrics/folds.js';
import { holdOut } from '../metrics/hold-out.js';
import type { Member } from '../model/member.js';
import type { Feature } from '../model/model.js';
import { deriveSeed } from '../table/random.js';
import { allRows } from '../table/rows.js';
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
  /** All with the same `sharingKey`. */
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
  { candidates, fold, ...request }: CandidateFit,
  report: (result: CandidateResult) => void,
): void {
  const variants = candidates.map((candidate) => settingsOf(candidate, problemShape(problem)));
  const seed = fitSeed(problem, fold);
  const rows = shareOfRows(problem, trainingRows(problem, fold), candidates[0].rowShare, seed);
  const stopping = stoppingSplit(problem, rows, variants[0], seed);
  learnerNamed(candidates[0].algorithm).fit(
    {
      ...request,
      data: problem.data,
      rows: stopping?.train ?? rows,
      stoppingRows: stopping?.test,
      variants,
      seed,
    },
    ({ member, ...result }) => report({ ...result, fitted: member && { member, derived: [] } }),
  );
}

/** Fits one candidate and keeps what it learned. */
export function fitCandidate(
  problem: Problem,
  candidate: Candidate,
  request: Omit<CandidateFit, 'candidates' | 'keepMember'>,
): CandidateResult & { fitted: Fitted } {
  const results: CandidateResult[] = [];
  fitCandidates(problem, { ...request, candidates: [candidate], keepMember: true }, (result) =>
    results.push(result),
  );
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
function stoppingSplit(
  problem: Problem,
  rows: Uint32Array,
  settings: Params,
  seed: number,
): Fold | undefined {
  if (settings.early_stopping !== true) return undefined;
  const split = holdOut(splitBasis(problem), rows, STOPPING_SHARE, deriveSeed(seed, SeedBranch.StoppingRows));
  return split.test.length > 0 && split.train.length > 0 ? split : undefined;
}
