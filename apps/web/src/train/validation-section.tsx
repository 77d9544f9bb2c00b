import type { JobRequest } from '#contracts/jobs.js';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { NumberField, SelectField } from '../ui/fields.js';
import type { DraftProps } from './draft.js';

const FOLD_ROLES = [
  ['groupColumn', 'Keep groups together', 'Rows of one patient or customer stay in one fold.'],
  ['timeColumn', 'Test on later rows', 'For forecasts: never learn from the future.'],
  ['foldColumn', 'Given folds', 'Each value of this column is a fold.'],
] as const;

const ROW_ROLES = [
  ['weightColumn', 'Row weights', 'How much each row counts.'],
  ['exposureColumn', 'Exposure', 'For counts: how long each row was at risk.'],
] as const;

export function ValidationSection({ dataset, draft, resolved, change }: DraftProps): VNode {
  const { cv, test } = draft;
  const [startsOpen] = useState(FOLD_ROLES.some(([role]) => cv?.[role] !== undefined));
  const others = dataset.columns.filter(({ name }) => name !== draft.target);
  const numbers = others.filter(({ type }) => type === 'number');
  /** A column with a role is not learned from. */
  const giveRole = (column: string, changes: Partial<JobRequest>): void =>
    change({ ...changes, features: draft.features?.filter((name) => name !== column) });
  return (
    <details class="card" open={startsOpen}>
      <summary>Folds, test rows and weights</summary>
      <div class="fields">
        <NumberField
          label="Folds"
          placeholder={String(resolved?.cv?.folds ?? '')}
          value={cv?.folds}
          onChange={(folds) => change({ cv: { ...cv, folds } })}
        />
        <NumberField
          label="Share of rows to set aside"
          hint="Such as 0.2. They are scored once, at the end."
          placeholder="None"
          value={test?.fraction}
          onChange={(fraction) =>
            change({ test: fraction === undefined ? undefined : { fraction, refit: test?.refit } })
          }
        />
        <NumberField label="Seed" placeholder="0" value={draft.seed} onChange={(seed) => change({ seed })} />
        {FOLD_ROLES.map(([role, label, hint]) => (
          <SelectField
            key={role}
            label={label}
            hint={hint}
            blank="No"
            options={others.map(({ name }) => name)}
            value={cv?.[role] ?? ''}
            onChange={(column) =>
              giveRole(column, {
                cv: { folds: role === 'foldColumn' ? undefined : cv?.folds, [role]: column || undefined },
              })
            }
          />
        ))}
        {ROW_ROLES.map(([role, label, hint]) => (
          <SelectField
            key={role}
            label={label}
            hint={hint}
            blank="None"
            options={numbers.map(({ name }) => name)}
            value={draft[role] ?? ''}
            onChange={(column) => giveRole(column, { [role]: column || undefined })}
          />
        ))}
      </div>
    </details>
  );
}
