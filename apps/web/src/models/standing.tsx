import { comparisonChart } from '#charts/comparison.js';
import { formatNumber, spoken } from '#charts/format.js';
import type { Model } from '#contracts/models.js';
import type { Job } from '#contracts/jobs.js';
import type { VNode } from 'preact';
import { useComparison, useEstimate } from '../api/jobs.js';
import { JobFindings } from '../jobs/job-findings.js';
import { Card } from '../ui/card.js';
import { Report } from '../ui/report.js';
import { meaningOf, verdict } from './verdict.js';

/** A job's estimate and findings are about its winner. The model of another trial has only its own score. */
export function Standing({ model, job }: { model: Model; job: Job }): VNode {
  const isWinner = job.best?.modelId === model.id;
  const late = useEstimate(job.id, isWinner && !job.estimate);
  const comparison = useComparison(job.id);
  // A job that ran out of time leaves a baseline to be fitted for the comparison.
  const fitted = comparison.data?.items.filter(({ baseline }) => baseline) ?? job.baselines;
  const baselines = fitted.toSorted((a, b) => a.algorithm.localeCompare(b.algorithm));
  const estimate = isWinner ? (job.estimate ?? late.data) : null;
  const score = estimate?.score ?? model.cvScore ?? NaN;
  const expected = estimate ?? { score, low: score, high: score };
  return (
    <>
      <div class="grid">
        <Card title={estimate ? 'What to expect on new rows' : 'Its score in cross-validation'}>
          <div>
            <p>
              <span class="figure">{formatNumber(score)}</span> <strong>{spoken(job.metric)}</strong>
            </p>
            <p class="muted">
              {estimate &&
                `Very likely between ${formatNumber(estimate.low)} and ${formatNumber(estimate.high)}. `}
              {meaningOf(job)}
            </p>
          </div>
          <ul class="verdicts">
            {baselines.map((baseline) => (
              <li key={baseline.algorithm}>{verdict(expected, baseline, job.higherIsBetter)}</li>
            ))}
            {isWinner && job.testScore !== null && (
              <li>It scored {formatNumber(job.testScore)} on the rows set aside.</li>
            )}
          </ul>
        </Card>
        <Report title="The best of each kind" query={comparison} draw={comparisonChart} />
      </div>
      {isWinner && <JobFindings job={job} />}
    </>
  );
}
