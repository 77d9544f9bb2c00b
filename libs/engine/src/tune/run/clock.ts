import { fitSeconds } from '../cost.js';
import type { ReportName } from '../request/tuning.js';
import type { Candidate } from '../search/strategy.js';
import { blends, mayAverageFolds } from './keeping.js';
import type { Run } from './run.js';
import { foldMean, type TrialRecord } from './trial-record.js';

/** The reports that belong to the model, and not to the search. */
export const MODEL_REPORTS = ['importance', 'evaluation', 'curves'] as const satisfies ReportName[];

/** Seconds that the finish is given. */
const RESERVE = { storing: 0.15, blending: 0.3, reports: 5, perMillionNodes: 0.4 };
/** The most of the time limit that goes to the reports, and to the whole finish. */
const MOST_SHARE = { reports: 0.1, finish: 0.5 };
/** A blend refits about this many times its best trial's cost. */
const BLEND_COST = 3;
const FIT_MARGIN = 1.2;

/** For one fold. `auto` prices its own candidates, from what it has measured. */
export function priorSeconds({ plan }: Run, candidate: Candidate): number {
  const { expectedSeconds, secondsPerFold = Infinity } = candidate;
  return expectedSeconds ?? Math.min(secondsPerFold, fitSeconds(candidate, plan.shape));
}

/** Corrects a guess of the prior by how this algorithm's fits have gone so far. */
export function paced({ state }: Run, candidate: Candidate, guess: number): number {
  const { measured, guessed } = state.pace[paceKey(candidate)] ?? { measured: 1, guessed: 1 };
  return (guess * measured) / guessed;
}

export function paceKey({ algorithm, expectedSeconds }: Candidate): string {
  return expectedSeconds === undefined ? algorithm : 'priced';
}

export function foldSeconds(run: Run, candidate: Candidate): number {
  return paced(run, candidate, priorSeconds(run, candidate));
}

/** How long a trial's fit on all rows would take. One that shared its fits may cost more alone than its share. */
export function finalFitSeconds(run: Run, record: TrialRecord): number {
  const { shape, request } = run.plan;
  const isAlone = record.group === record.number && run.trials[record.number + 1]?.group !== record.group;
  const perFold = Math.max(
    foldMean(record, 'seconds') ?? 0,
    isAlone ? 0 : paced(run, record.candidate, record.guess),
  );
  return ((perFold * shape.rows) / shape.trainRows) * (request.test?.refit ? 2 : 1);
}

/** Beyond what any model takes. */
export function storingSeconds(nodes: number): number {
  return (RESERVE.perMillionNodes * nodes) / 1e6;
}

function reserveSeconds(run: Run, limit: number): number {
  const { plan, now } = run;
  const leader = run.ranking.at(0);
  if (!leader) return RESERVE.storing;
  const fit = mayAverageFolds(plan) ? 0 : FIT_MARGIN * finalFitSeconds(run, leader.record);
  const fits = plan.request.search.ensemble ? BLEND_COST * fit : fit;
  const nodes = Math.min(
    leader.nodes * (mayAverageFolds(plan) ? plan.shape.folds : 1),
    plan.request.search.maxNodes ?? Infinity,
  );
  const storing = RESERVE.storing + storingSeconds(nodes);
  const reports = MODEL_REPORTS.some((name) => plan.request.reports.includes(name))
    ? Math.min(RESERVE.reports + (fits * plan.shape.folds) / now.cores, MOST_SHARE.reports * limit)
    : 0;
  return Math.min(
    storing + fits + reports + (blends(plan) ? RESERVE.blending : 0),
    MOST_SHARE.finish * limit,
  );
}

export interface Deadlines {
  /** Trials stop. */
  readonly search: number;
  /** The final fit stops with what it has. */
  readonly fit: number;
  /** Reports that are not done are left for their first request. */
  readonly job: number;
}

/** In seconds from the job's start. A job may overrun by 5% and a second; the finish uses part of that. */
export function deadlines(run: Run): Deadlines | undefined {
  const limit = run.plan.request.search.timeLimitSeconds;
  if (limit === undefined) return undefined;
  return { search: limit - reserveSeconds(run, limit), fit: 1.01 * limit + 0.2, job: 1.02 * limit + 0.5 };
}

/** Of the search's time. It fits in what a job may overrun. */
const GRACE_SHARE = 0.04;

/** When running trials are cancelled. Without its first finalist `auto` has only a rough model, so that one gets grace. */
export function cutOff(run: Run): number | undefined {
  const end = deadlines(run)?.search;
  const isAwaited = run.trials.find(({ candidate }) => candidate.role === 'finalist')?.status === 'running';
  return end !== undefined && isAwaited ? end * (1 + GRACE_SHARE) : end;
}
