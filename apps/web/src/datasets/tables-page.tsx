import { formatNumber } from '#charts/format.js';
import type { UploadOptions } from '#client/types.js';
import type { VNode } from 'preact';
import { uploadDataset, useDatasets } from '../api/datasets.js';
import { DataTable } from '../ui/data-table.js';
import { FileDrop } from '../ui/file-drop.js';
import { Page } from '../ui/page.js';
import { Paged } from '../ui/paged.js';
import { Problem } from '../ui/states.js';
import { Moment } from '../ui/time.js';
import { useOpening } from '../ui/use-opening.js';
import { ReadOptionsForm } from './read-options-form.js';
import { tableName } from './table-name.js';

const STEPS = [
  [
    'Bring a table',
    'A row for each case, with a column that holds what you want to predict. Gaps and words are fine.',
  ],
  ['Press Train', 'Coppice tries trees, forests and boosting, and tests each on rows that it has not seen.'],
  [
    'Take the model',
    'See how good it is and why it answers as it does. Score new rows here, or download it.',
  ],
];

function FirstSteps(): VNode {
  return (
    <ol class="steps">
      {STEPS.map(([title, text]) => (
        <li key={title}>
          <h2>{title}</h2>
          <p class="muted">{text}</p>
        </li>
      ))}
    </ol>
  );
}

function Upload(): VNode {
  const upload = useOpening(
    async ({ file, options }: { file: File; options?: UploadOptions }) =>
      `/tables/${(await uploadDataset(file, options)).id}`,
  );
  return (
    <>
      <FileDrop
        label="Drop a table here, or choose a file"
        hint="CSV, TSV, Excel, Parquet or JSON, as you saved it"
        busy={upload.isPending && `Reading ${upload.variables.file.name}…`}
        onFile={(file) => upload.mutate({ file })}
      />
      <Problem error={upload.error} />
      {upload.isError && (
        <details class="card">
          <summary>Say how to read {upload.variables.file.name}</summary>
          <ReadOptionsForm
            given={upload.variables.options}
            onSubmit={(options) => upload.mutate({ file: upload.variables.file, options })}
          />
        </details>
      )}
    </>
  );
}

export function TablesPage(): VNode {
  return (
    <Page title="Tables">
      <Upload />
      <Paged query={useDatasets()} empty={<FirstSteps />}>
        {(datasets) => (
          <div class="card">
            <DataTable
              label="Tables"
              rows={datasets}
              keyOf={({ id }) => id}
              columns={[
                {
                  heading: 'Table',
                  look: 'wide',
                  cell: (table) => <a href={`/tables/${table.id}`}>{tableName(table)}</a>,
                },
                { heading: 'Rows', look: 'number', cell: ({ rowCount }) => formatNumber(rowCount) },
                { heading: 'Columns', look: 'number', cell: ({ columnCount }) => formatNumber(columnCount) },
                { heading: 'Added', cell: ({ createdAt }) => <Moment at={createdAt} /> },
              ]}
            />
          </div>
        )}
      </Paged>
    </Page>
  );
}
