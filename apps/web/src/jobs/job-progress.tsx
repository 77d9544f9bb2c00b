import { formatCount, formatNumber, spoken } from '#charts/format.js';
import type { Job } from '#contracts/jobs.js';
import { useMutation } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { cancelJob } from '../api/jobs.js';
import { Facts } from '../ui/facts.js';
import { Problem } from '../ui/states.js';
import { formatDuration } from '../ui/time.js';
import { Score } from './parts.js';

function headline({ status, progress, best, createdAt, startedAt, endedAt }: Job): string {
  const trials = formatCount(progress.trialsDone, 'trial');
  const seconds = (Date.parse(endedAt ?? createdAt) - Date.parse(startedAt ?? createdAt)) / 1000;
  switch (status) {
    case 'queued':
      return 'Waiting for a worker';
    case 'running':
      if (progress.trialsTotal === null) return `${trials} so far`;
      if (progress.trialsDone === progress.trialsTotal)
        return `${trials} done. Making the model and its reports`;
      return `${formatNumber(progress.trialsDone)} of ${formatCount(progress.trialsTotal, 'trial')}`;
    case 'succeeded':
      return `Your model is ready, after ${trials} in ${formatDuration(seconds)}`;
    case 'cancelled':
      return `Cancelled after ${trials}${best ? '. You can still make a model of any that finished.' : ''}`;
    case 'failed':
      return 'This job failed';
  }
}

export function JobProgress({ job }: { job: Job }): VNode {
  const { best, progress } = job;
  const cancelling = useMutation({ mutationFn: () => cancelJob(job.id) });
  return (
    <section class="card" aria-label="Progress">
      <div class="row spread">
        <h2 aria-live={job.endedAt ? 'polite' : 'off'}>{headline(job)}</h2>
        {!job.endedAt && (
          <div class="row">
            {Boolean(progress.etaSeconds) && (
              <span class="muted">About {formatDuration(Math.ceil(progress.etaSeconds!))} left</span>
            )}
            <button
              disabled={cancelling.isPending || cancelling.isSuccess}
              onClick={() => cancelling.mutate()}
            >
              Cancel
            </button>
          </div>
        )}
        {job.endedAt && best?.modelId && (
          <a class="button primary" href={`/models/${best.modelId}`}>
            Open the model
          </a>
        )}
      </div>
      {!job.endedAt && <progress aria-label="Share of the job done" value={progress.fraction} />}
      <Problem error={job.error === null ? cancelling.error : new Error(job.error)} />
      {best && (
        <Facts
          facts={[
            [job.endedAt ? 'Best' : 'Best so far', spoken(best.algorithm)],
            [spoken(job.metric), <Score {...best} />],
            ...job.baselines.map(
              ({ algorithm, cvScore }) => [spoken(algorithm), formatNumber(cvScore)] as const,
            ),
          ]}
        />
      )}
    </section>
  );
}
