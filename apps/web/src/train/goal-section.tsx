import { spoken } from '#charts/format.js';
import type { JobRequest } from '#contracts/jobs.js';
import { METRIC_NAMES, metricInfo } from '#engine/metrics/registry.js';
import type { VNode } from 'preact';
import { Card } from '../ui/card.js';
import { NumberField, SelectField } from '../ui/fields.js';
import { UNSET_SCORING, type DraftProps } from './draft.js';
import { TargetField } from './target-field.js';

const TASKS: Record<string, string> = { classification: 'Classes', regression: 'A number' };

function automatic(choice?: string): string {
  return choice ? `Automatic: ${choice}` : 'Automatic';
}

export function GoalSection({ dataset, draft, resolved, change }: DraftProps): VNode {
  const task = draft.task ?? resolved?.task;
  const target = dataset.columns.find(({ name }) => name === draft.target);
  const twoClasses = target?.distinct === 2 && task === 'classification' ? target.top : undefined;
  const metricParam = draft.metric && metricInfo(draft.metric).param;
  return (
    <Card title="What to predict">
      <div class="fields">
        <TargetField
          dataset={dataset}
          value={draft.target}
          onChange={(target) => change({ ...UNSET_SCORING, target, task: undefined, features: undefined })}
        />
        <SelectField
          label="It holds"
          blank={automatic(!draft.task && task ? TASKS[task] : undefined)}
          options={Object.keys(TASKS)}
          describe={(option) => TASKS[option]}
          value={draft.task ?? ''}
          onChange={(task) => change({ ...UNSET_SCORING, task: (task || undefined) as JobRequest['task'] })}
        />
        <SelectField
          label="Judge models by"
          blank={automatic(!draft.metric && resolved?.metric ? spoken(resolved.metric) : undefined)}
          options={METRIC_NAMES.filter((name) => !task || metricInfo(name).task === task)}
          describe={spoken}
          value={draft.metric ?? ''}
          onChange={(metric) => change({ metric: metric || undefined, metricParams: undefined })}
        />
        {metricParam && (
          <NumberField
            label={spoken(metricParam)}
            placeholder={String(resolved?.metricParams?.[metricParam] ?? '')}
            value={draft.metricParams?.[metricParam]}
            onChange={(value) => change({ metricParams: { [metricParam]: value } })}
          />
        )}
        {twoClasses && (
          <SelectField
            label="The class to find"
            blank={automatic(
              draft.positiveClass === undefined ? resolved?.positiveClass?.toString() : undefined,
            )}
            options={twoClasses.map(({ value }) => String(value))}
            value={String(draft.positiveClass ?? '')}
            onChange={(label) =>
              change({ positiveClass: twoClasses.find(({ value }) => `${value}` === label)?.value })
            }
          />
        )}
      </div>
    </Card>
  );
}
