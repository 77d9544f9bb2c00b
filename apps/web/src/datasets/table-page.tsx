import { formatCount } from '#charts/format.js';
import type { Dataset } from '#contracts/datasets.js';
import type { VNode } from 'preact';
import { deleteDataset, useDataset } from '../api/datasets.js';
import { useJobs } from '../api/jobs.js';
import { JobList } from '../jobs/job-list.js';
import { TargetField } from '../train/target-field.js';
import { useStartJob } from '../train/use-start-job.js';
import { Card } from '../ui/card.js';
import { DeleteButton } from '../ui/delete-button.js';
import { Facts } from '../ui/facts.js';
import { Findings } from '../ui/findings.js';
import { Page } from '../ui/page.js';
import { Paged } from '../ui/paged.js';
import { Loaded, Problem } from '../ui/states.js';
import { useUrlState } from '../ui/use-url-state.js';
import { inPageWords } from './advice.js';
import { Columns } from './columns.js';
import { DATE_ORDERS, MARK_NAMES, ReadOptionsForm } from './read-options-form.js';
import { tableName } from './table-name.js';
import { useReread } from './use-reread.js';

const FORMAT_NAMES = { delimited: 'Text', xlsx: 'Excel', parquet: 'Parquet', json: 'JSON' };

function QuickStart({ dataset }: { dataset: Dataset }): VNode {
  const [{ target = '' }, change] = useUrlState();
  const start = useStartJob();
  const submit = (event: Event): void => {
    event.preventDefault();
    start.mutate({ datasetId: dataset.id, target });
  };
  return (
    <Card title="Train a model" note="Coppice chooses the rest, and takes a minute at most.">
      <form class="row bottom" onSubmit={submit}>
        <TargetField dataset={dataset} value={target} onChange={(target) => change({ target })} />
        <button class="primary" disabled={start.isPending}>
          Train
        </button>
        <a class="button" href={`/tables/${dataset.id}/train?${new URLSearchParams({ target })}`}>
          Grid and options
        </a>
      </form>
      <Problem error={start.error} />
    </Card>
  );
}

function Reading({ dataset }: { dataset: Dataset }): VNode {
  const { format, delimiter, decimal, dateFormat, encoding, sheet, header } = dataset.readAs;
  const reread = useReread(dataset);
  return (
    <Card title="How it was read">
      <Facts
        facts={[
          ['Format', FORMAT_NAMES[format]],
          ['Sheet', sheet],
          ['Separator', delimiter && (MARK_NAMES[delimiter] ?? delimiter)],
          ['Decimal mark', decimal && MARK_NAMES[decimal]],
          ['Dates', dateFormat && DATE_ORDERS[dateFormat]],
          ['Encoding', encoding],
          ['Header', header !== undefined && (header === 0 ? 'None' : `Row ${header}`)],
        ]}
      />
      <details>
        <summary class="muted small">Read it another way</summary>
        <ReadOptionsForm
          given={dataset.options}
          detected={dataset.readAs}
          busy={reread.isPending}
          onSubmit={reread.mutate}
        />
      </details>
      <Problem error={reread.error} />
    </Card>
  );
}

function TableView({ dataset }: { dataset: Dataset }): VNode {
  const jobs = useJobs(dataset.id);
  const deletion = (
    <DeleteButton
      noun="table"
      consequence="Models that were trained on it stay, with the reports that they already have."
      remove={() => deleteDataset(dataset.id)}
      then="/"
    />
  );
  const size = `${formatCount(dataset.rowCount, 'row')}, ${formatCount(dataset.columns.length, 'column')}`;
  return (
    <Page title={tableName(dataset)} note={size} actions={deletion}>
      <div class="grid">
        <QuickStart dataset={dataset} />
        <Reading dataset={dataset} />
      </div>
      <Findings findings={dataset.findings.map(inPageWords)} />
      {Boolean(jobs.data?.length) && (
        <Card title="Jobs on this table">
          <Paged query={jobs} empty={null}>
            {(items) => <JobList jobs={items} />}
          </Paged>
        </Card>
      )}
      <Columns dataset={dataset} />
    </Page>
  );
}

export function TablePage({ id }: { id: string }): VNode {
  return <Loaded query={useDataset(id)}>{(dataset) => <TableView dataset={dataset} />}</Loaded>;
}
