import type { Model } from '#contracts/models.js';
import type { VNode } from 'preact';
import { useDatasets } from '../api/datasets.js';
import type { Measured } from '../api/models.js';
import { SelectField } from '../ui/fields.js';
import { useUrlState } from '../ui/use-url-state.js';

export function useMeasured({ id }: Model): Measured {
  const [{ table }] = useUrlState();
  return { id, datasetId: table };
}

/** Chooses among the newest tables. */
export function TableChoice({ model }: { model: Model }): VNode {
  const [{ table = '' }, change] = useUrlState();
  const others = useDatasets().data?.filter(({ id }) => id !== model.datasetId) ?? [];
  const names = new Map(others.map(({ id, name }) => [id, name]));
  return (
    <SelectField
      label="Measured on"
      blank={model.datasetId ? 'The table it learned from' : 'Choose a table…'}
      options={[...new Set([...names.keys(), table])].filter(Boolean)}
      describe={(id) => names.get(id) ?? id}
      value={table}
      onChange={(table) => change({ table })}
    />
  );
}
