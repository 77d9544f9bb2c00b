import { formatCount } from '#charts/format.js';
import type { Dataset } from '#contracts/datasets.js';
import type { JobPlanReply, JobRequest } from '#contracts/jobs.js';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useDataset } from '../api/datasets.js';
import { useJob, usePlan } from '../api/jobs.js';
import { TableLink } from '../datasets/table-name.js';
import { Card } from '../ui/card.js';
import { Code } from '../ui/code.js';
import { TextField } from '../ui/fields.js';
import { Findings } from '../ui/findings.js';
import { Page } from '../ui/page.js';
import { Loaded, Outdated, Problem } from '../ui/states.js';
import { formatDuration } from '../ui/time.js';
import { useSettled } from '../ui/use-settled.js';
import { useUrlState } from '../ui/use-url-state.js';
import type { DraftProps } from './draft.js';
import { FeatureSection } from './feature-section.js';
import { GoalSection } from './goal-section.js';
import { withChanges, type Changes } from './rerun.js';
import { SearchSection } from './search-section.js';
import { useStartJob } from './use-start-job.js';
import { ValidationSection } from './validation-section.js';

function PlanSummary({ plan: { trials, folds, rows, request, findings } }: { plan: JobPlanReply }): VNode {
  const limit = request.search?.timeLimitSeconds;
  const scope = `${formatCount(folds, 'fold')} of ${formatCount(rows, 'row')}`;
  return (
    <>
      <div class="answer" role="status">
        {trials !== null && <p class="figure">{formatCount(trials * folds, 'fit')}</p>}
        <p class="muted">
          {trials === null ? 'As many trials as help, each' : formatCount(trials, 'trial')} on {scope}
          {limit !== undefined && `, for at most ${formatDuration(limit)}`}.
        </p>
      </div>
      <Findings findings={findings} />
    </>
  );
}

function TrainForm({ dataset, initial }: { dataset: Dataset; initial: JobRequest }): VNode {
  const [draft, setDraft] = useState(initial);
  const requestJson = JSON.stringify(draft, null, 2);
  const asked = useSettled(requestJson);
  const plan = usePlan(JSON.parse(asked) as JobRequest);
  const accepted = useRef<JobRequest>(undefined);
  accepted.current = plan.data?.request ?? accepted.current;
  const resolved = accepted.current?.target === draft.target ? accepted.current : undefined;
  const start = useStartJob();
  const change: DraftProps['change'] = (changes) => {
    setDraft((before) => ({ ...before, ...changes }));
    start.reset();
  };
  const parts = { dataset, draft, resolved, change };
  const submit = (event: Event): void => {
    event.preventDefault();
    start.mutate(draft);
  };
  return (
    <Page title="Train a model" note={<TableLink id={dataset.id} />}>
      <form class="with-aside" onSubmit={submit}>
        <div class="stack">
          <GoalSection {...parts} />
          <SearchSection {...parts} />
          <ValidationSection {...parts} />
          <FeatureSection {...parts} />
          <details class="card">
            <summary>The same job through the API</summary>
            <Code text={requestJson} />
          </details>
        </div>
        <aside>
          <Card title="This job">
            <TextField
              label="Name"
              placeholder="Optional"
              value={draft.name ?? ''}
              onChange={(name) => change({ name: name || undefined })}
            />
            <button class="primary large" disabled={start.isPending}>
              Train
            </button>
            {/* Below the button, which would otherwise move as the plan arrives. */}
            {draft.target === '' && <p class="muted">Choose the column to predict.</p>}
            <Outdated when={asked !== requestJson || plan.isPlaceholderData}>
              {draft.target !== '' && plan.data && <PlanSummary plan={plan.data} />}
            </Outdated>
            <Problem error={start.error ?? plan.error} />
          </Card>
        </aside>
      </form>
    </Page>
  );
}

function Rerun({ dataset, jobId }: { dataset: Dataset; jobId: string }): VNode {
  const [{ changes = '{}' }] = useUrlState();
  return (
    <Loaded query={useJob(jobId)}>
      {(job) => (
        <TrainForm dataset={dataset} initial={withChanges(job.request, JSON.parse(changes) as Changes)} />
      )}
    </Loaded>
  );
}

export function TrainPage({ id }: { id: string }): VNode {
  const [{ from, target = '' }] = useUrlState();
  return (
    <Loaded query={useDataset(id)}>
      {(dataset) =>
        from ? (
          <Rerun dataset={dataset} jobId={from} />
        ) : (
          <TrainForm dataset={dataset} initial={{ datasetId: id, target }} />
        )
      }
    </Loaded>
  );
}
