import type { Dataset } from '#contracts/datasets.js';
import type { VNode } from 'preact';
import { SelectField } from '../ui/fields.js';

interface Props {
  dataset: Dataset;
  value: string;
  onChange: (target: string) => void;
}

export function TargetField({ dataset, ...bound }: Props): VNode {
  const names = dataset.columns.map(({ name }) => name);
  return (
    <SelectField label="Column to predict" blank="Choose a column…" options={names} required {...bound} />
  );
}
