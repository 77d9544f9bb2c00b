import { formatPercent, spoken } from '#charts/format.js';
import { scoreLabel } from '#charts/scores.js';
import type { Job } from '#contracts/jobs.js';
import type { Trial } from '#contracts/trials.js';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { fitTrial, useTrials } from '../api/jobs.js';
import { Card } from '../ui/card.js';
import { DataTable, type TableColumn } from '../ui/data-table.js';
import { Paged } from '../ui/paged.js';
import { Loading, Problem } from '../ui/states.js';
import { formatDuration } from '../ui/time.js';
import { useOpening } from '../ui/use-opening.js';
import { Params, Score, Status } from './parts.js';
import { TrialComparison } from './trial-comparison.js';

function Settings({ trial }: { trial: Trial }): VNode {
  return (
    <>
      <Params params={trial.params} />
      {trial.derivedFeatures.length > 0 && <span class="badge">with {trial.derivedFeatures.join(', ')}</span>}
      {trial.rowShare < 1 && <span class="badge">on {formatPercent(trial.rowShare)} of the rows</span>}
      {trial.status === 'succeeded' && trial.foldScores.length === 1 && (
        <span class="badge">on one fold</span>
      )}
      {trial.error && <p class="small">{trial.error}</p>}
    </>
  );
}

export function Leaderboard({ job }: { job: Job }): VNode {
  const [compared, setCompared] = useState<readonly Trial[]>([]);
  const fitting = useOpening(async (trialId: string) => `/models/${await fitTrial(job.id, trialId)}`);
  const trials = useTrials(job);
  const isCompared = (trial: Trial): boolean => compared.some(({ id }) => id === trial.id);
  const toggle = (trial: Trial): void =>
    setCompared(isCompared(trial) ? compared.filter(({ id }) => id !== trial.id) : [...compared, trial]);

  const columns: TableColumn<Trial>[] = [
    {
      heading: 'Trial',
      cell: (trial) => (
        <label class="check">
          <input
            type="checkbox"
            aria-label={`Compare trial ${trial.id}`}
            disabled={trial.status !== 'succeeded'}
            checked={isCompared(trial)}
            onChange={() => toggle(trial)}
          />
          <span class="muted">#{trial.id}</span>
        </label>
      ),
    },
    { heading: 'Algorithm', cell: (trial) => spoken(trial.algorithm) },
    {
      heading: spoken(job.metric),
      cell: (trial) =>
        trial.status === 'succeeded' ? <Score {...trial} /> : <Status status={trial.status} />,
    },
    { heading: 'Settings', look: 'wide', cell: (trial) => <Settings trial={trial} /> },
    {
      heading: 'Time',
      look: 'number',
      cell: (trial) => trial.fitSeconds > 0 && formatDuration(trial.fitSeconds),
    },
    {
      heading: 'Model',
      look: 'number',
      cell: ({ id, status }) =>
        status === 'succeeded' && (
          <button class="quiet" disabled={fitting.isPending} onClick={() => fitting.mutate(id)}>
            {fitting.isPending && fitting.variables === id ? 'Fitting…' : 'Open'}
          </button>
        ),
    },
  ];
  const empty =
    job.endedAt && !trials.isPlaceholderData ? (
      <p class="muted">No trial finished.</p>
    ) : (
      <Loading label="Waiting for the first trial…" />
    );
  return (
    <>
      <Card title="Leaderboard" note={`${scoreLabel(job)} in cross-validation. Tick trials to compare them.`}>
        <Problem error={fitting.error} />
        <Paged query={trials} empty={empty}>
          {(rows) => (
            <DataTable
              label="Trials"
              rows={rows}
              columns={columns}
              keyOf={(trial) => trial.id}
              isMarked={(trial) => trial.id === job.best?.trialId}
            />
          )}
        </Paged>
      </Card>
      {compared.length > 1 && <TrialComparison job={job} trials={compared} onClear={() => setCompared([])} />}
    </>
  );
}
