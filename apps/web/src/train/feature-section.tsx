import { roleColumns } from '#engine/tune/request/roles.js';
import type { VNode } from 'preact';
import { ColumnWindow } from '../ui/column-window.js';
import { Checkbox } from '../ui/fields.js';
import type { DraftProps } from './draft.js';

const COLUMNS_AT_A_TIME = 60;

export function FeatureSection({ dataset, draft, change }: DraftProps): VNode {
  const columns = dataset.columns.filter(({ name }) => name !== draft.target);
  // Not from the plan, which may be that of an earlier draft when a box is ticked.
  const leftOut = new Set([...roleColumns(draft), ...(draft.exclude ?? [])]);
  const usual = columns.filter(({ name, identifier }) => !identifier && !leftOut.has(name));
  const used = new Set(draft.features ?? usual.map(({ name }) => name));
  const toggle = (column: string, wanted: boolean): void => {
    const names = columns
      .map(({ name }) => name)
      .filter((name) => (name === column ? wanted : used.has(name)));
    change({ features: names, exclude: undefined });
  };
  return (
    <details class="card">
      <summary>
        Columns to learn from: {used.size} of {columns.length}
      </summary>
      <div class="stack tight">
        <p class="muted small">Leave out any that you will not know yet when you need a prediction.</p>
        <ColumnWindow columns={columns} size={COLUMNS_AT_A_TIME}>
          {(shown) => (
            <div class="column-list">
              {shown.map(({ name }) => (
                <Checkbox
                  key={name}
                  label={name}
                  checked={used.has(name)}
                  onChange={(on) => toggle(name, on)}
                />
              ))}
            </div>
          )}
        </ColumnWindow>
      </div>
    </details>
  );
}
