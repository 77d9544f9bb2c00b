import type { Comparison } from '#contracts/job-reports.js';
import { asLoss, summarize } from '#engine/metrics/score.js';
import { bestOfEachAlgorithm } from '#engine/tune/run/comparisons.js';
import type { Ranked } from '#engine/tune/run/trial-record.js';
import type { Candidate } from '#engine/tune/search/strategy.js';
import { describeChoice } from '#platform/jobs/best.js';
import type { JobRow } from './job-rows.js';
import { metricOf } from './present-job.js';

type Item = Comparison['items'][number];

function itemOf(
  { algorithm, params }: Candidate,
  foldScores: readonly (number | null)[],
  origin: Pick<Item, 'baseline' | 'trialId'>,
): Item[] {
  const summary = summarize(foldScores);
  if (!summary) return [];
  return [
    { algorithm, ...origin, params, cvScore: summary.mean, cvStd: summary.std, foldScores: [...foldScores] },
  ];
}

const isSameFit = (a: Item, b: Item): boolean =>
  a.algorithm === b.algorithm && a.foldScores.every((score, fold) => score === b.foldScores[fold]);

/** A search may try the very model that is a baseline. It is then listed once, as both. */
function withBaselines(trials: readonly Item[], baselines: readonly Item[]): Item[] {
  return [
    ...trials.map((trial) => ({ ...trial, baseline: baselines.some((item) => isSameFit(item, trial)) })),
    ...baselines.filter((item) => !trials.some((trial) => isSameFit(item, trial))),
  ];
}

/** The winner stands for its algorithm, as it was calibrated or selected. */
export function presentComparison(job: JobRow, ranking: readonly Ranked[]): Comparison {
  const { choice, baselines } = job.state;
  const trialId = choice?.recipe.parts.length === 1 ? String(choice.trial) : null;
  const winner = choice
    ? itemOf(describeChoice(choice), choice.foldScores, { baseline: false, trialId })
    : [];
  const others = bestOfEachAlgorithm(ranking)
    .flatMap(({ record, foldScores }) =>
      itemOf(record.candidate, foldScores, { baseline: false, trialId: String(record.number) }),
    )
    .filter(({ algorithm }) => algorithm !== winner.at(0)?.algorithm);
  const plain = baselines.flatMap(({ candidate, foldScores }) =>
    itemOf(candidate, foldScores, { baseline: true, trialId: null }),
  );
  const metric = metricOf(job);
  return {
    ...metric,
    items: withBaselines([...winner, ...others], plain).sort((a, b) => asLoss(metric, a.cvScore - b.cvScore)),
  };
}
