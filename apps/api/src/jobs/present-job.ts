import { isOpen, type Job, type Progress } from '#contracts/jobs.js';
import type { Trial } from '#contracts/trials.js';
import { metricInfo } from '#engine/metrics/registry.js';
import { summarize } from '#engine/metrics/score.js';
import type { Finding } from '#engine/table/finding.js';
import { tunedParams } from '#engine/tune/request/spaces.js';
import { foldMean, foldScoresOf, totalSeconds, type TrialRecord } from '#engine/tune/run/trial-record.js';
import { describeChoice } from '#platform/jobs/best.js';
import type { JobRow } from './job-rows.js';

/** The share of a job's progress that is its search. The rest is the final fit and the reports. */
const SEARCH_SHARE = 0.95;

const NO_WORKER: Finding = {
  code: 'no_worker',
  message:
    'No worker is running, so the job waits. Start one with `coppice worker`, on the same DATABASE_URL and REDIS_URL.',
};

function progressOf({ status, state, request, elapsed }: JobRow): Progress {
  const { trialsDone, trialsTotal } = state;
  if (!isOpen(status))
    return {
      fraction: status === 'succeeded' ? 1 : SEARCH_SHARE * state.fraction,
      trialsDone,
      trialsTotal,
      etaSeconds: 0,
    };
  const seconds = elapsed ?? 0;
  const searched = ['choose', 'fit', 'report'].includes(state.phase) ? 1 : state.fraction;
  const limit = request.search.timeLimitSeconds ?? Infinity;
  const fraction = Math.max(SEARCH_SHARE * searched, Math.min(seconds / limit, 0.99));
  const etaSeconds = fraction > 0 ? Math.round((10 * seconds * (1 - fraction)) / fraction) / 10 : null;
  return { fraction, trialsDone, trialsTotal, etaSeconds };
}

export function metricOf({ request: { metric } }: JobRow): { metric: string; higherIsBetter: boolean } {
  return { metric, higherIsBetter: metricInfo(metric).higherIsBetter };
}

export function presentJob(row: JobRow): Job {
  const { id, name, datasetId, status, request, plan, state } = row;
  return {
    id,
    name,
    datasetId,
    status,
    task: request.task,
    ...metricOf(row),
    progress: progressOf(row),
    best: state.choice ? { ...describeChoice(state.choice), modelId: row.modelId } : null,
    estimate: state.estimate ?? null,
    testScore: state.testScore ?? null,
    baselines: state.baselines.flatMap(({ candidate: { algorithm }, foldScores }) => {
      const summary = summarize(foldScores);
      return summary ? [{ algorithm, cvScore: summary.mean, cvStd: summary.std }] : [];
    }),
    tunedParams: tunedParams(plan.spaces),
    findings: [...(isOpen(status) && !row.hasWorker ? [NO_WORKER] : []), ...plan.findings, ...state.findings],
    error: state.error ?? null,
    request,
    createdAt: row.createdAt.toISOString(),
    startedAt: row.startedAt?.toISOString() ?? null,
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}

export function presentTrial(record: TrialRecord): Trial {
  const { number, status, candidate, error } = record;
  const foldScores = foldScoresOf(record);
  const summary = status === 'succeeded' ? summarize(foldScores) : null;
  return {
    id: String(number),
    status,
    algorithm: candidate.algorithm,
    params: candidate.params,
    cvScore: summary?.mean ?? null,
    cvStd: summary?.std ?? null,
    foldScores,
    trainScore: (summary && foldMean(record, 'trainScore')) ?? null,
    fitSeconds: totalSeconds(record),
    nodes: foldMean(record, 'nodes') ?? null,
    rowShare: candidate.rowShare ?? 1,
    derivedFeatures: [...(candidate.features ?? [])],
    error: error ?? null,
  };
}
