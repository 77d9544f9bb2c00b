import type { Model } from '#contracts/models.js';
import type { VNode } from 'preact';
import { useTablesById } from '../api/datasets.js';
import type { Measured } from '../api/models.js';
import { tableName } from '../datasets/table-name.js';
import { SelectField } from '../ui/fields.js';
import { formatMoment } from '../ui/time.js';
import { useUrlState } from '../ui/use-url-state.js';

export function useMeasured({ id }: Model): Measured {
  const [{ table }] = useUrlState();
  return { id, datasetId: table };
}

export function TableChoice({ model }: { model: Model }): VNode {
  const [{ table = '' }, change] = useUrlState();
  const tables = useTablesById().data;
  const others = [...(tables?.keys() ?? [])].filter((id) => id !== model.datasetId);
  const describe = (id: string): string => {
    const known = tables?.get(id);
    return known ? `${tableName(known)}, ${formatMoment(known.createdAt)}` : id;
  };
  return (
    <SelectField
      label="Measured on"
      blank={model.datasetId ? 'The table it learned from' : 'Choose a table…'}
      options={[...new Set([...others, table])].filter(Boolean)}
      describe={describe}
      value={table}
      onChange={(table) => change({ table })}
    />
  );
}
