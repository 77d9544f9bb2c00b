import { formatNumber, spoken } from '#charts/format.js';
import type { ModelSummary } from '#contracts/models.js';
import type { VNode } from 'preact';
import { importModel, useModels } from '../api/models.js';
import { TableLink } from '../datasets/table-name.js';
import { Clipped, DataTable, type TableColumn } from '../ui/data-table.js';
import { FileDrop } from '../ui/file-drop.js';
import { Page } from '../ui/page.js';
import { Paged } from '../ui/paged.js';
import { Empty, Problem } from '../ui/states.js';
import { Moment } from '../ui/time.js';
import { useOpening } from '../ui/use-opening.js';

export function modelTitle({ name, target }: ModelSummary): string {
  return name ?? `Model of ${target}`;
}

const COLUMNS: TableColumn<ModelSummary>[] = [
  {
    heading: 'Model',
    cell: (model) => (
      <a href={`/models/${model.id}`}>
        <Clipped text={modelTitle(model)} />
      </a>
    ),
  },
  { heading: 'Kind', cell: ({ algorithm }) => spoken(algorithm) },
  {
    heading: 'Score',
    cell: ({ metric, cvScore }) => cvScore !== null && `${spoken(metric)} ${formatNumber(cvScore)}`,
  },
  { heading: 'Trees', look: 'number', cell: ({ treeCount }) => formatNumber(treeCount) },
  { heading: 'Made', cell: ({ createdAt }) => <Moment at={createdAt} /> },
  { heading: 'Table', look: 'wide', cell: ({ datasetId }) => datasetId && <TableLink id={datasetId} /> },
];

export function ModelsPage(): VNode {
  const loading = useOpening(async (file: File) => `/models/${(await importModel(file)).id}`);
  const empty = (
    <Empty title="No models yet">
      Each job leaves its best model here. <a href="/">Start with a table</a>.
    </Empty>
  );
  return (
    <Page title="Models">
      <div class="card">
        <Paged query={useModels()} empty={empty}>
          {(models) => <DataTable label="Models" rows={models} columns={COLUMNS} keyOf={({ id }) => id} />}
        </Paged>
      </div>
      <FileDrop
        label="Bring a model back"
        hint="Drop a JSON file that Coppice gave you, or choose one"
        busy={loading.isPending && 'Loading the model…'}
        onFile={loading.mutate}
      />
      <Problem error={loading.error} />
    </Page>
  );
}
