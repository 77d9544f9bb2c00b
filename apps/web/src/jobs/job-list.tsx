import { formatNumber, formatPercent, spoken } from '#charts/format.js';
import type { Job } from '#contracts/jobs.js';
import type { VNode } from 'preact';
import { TableLink } from '../datasets/table-name.js';
import { Clipped, DataTable, type TableColumn } from '../ui/data-table.js';
import { Moment } from '../ui/time.js';
import { Status } from './parts.js';

export function jobTitle(job: Job): string {
  return job.name ?? `Predict ${job.request.target}`;
}

const COLUMNS: TableColumn<Job>[] = [
  {
    heading: 'Job',
    cell: (job) => (
      <a href={`/jobs/${job.id}`}>
        <Clipped text={jobTitle(job)} />
      </a>
    ),
  },
  {
    heading: 'Status',
    cell: ({ status, progress }) => (
      <>
        <Status status={status} /> {status === 'running' && formatPercent(progress.fraction)}
      </>
    ),
  },
  { heading: 'Best', cell: ({ best }) => best && spoken(best.algorithm) },
  { heading: 'Score', cell: ({ best, metric }) => best && `${spoken(metric)} ${formatNumber(best.cvScore)}` },
  { heading: 'Trials', look: 'number', cell: ({ progress }) => formatNumber(progress.trialsDone) },
  { heading: 'Started', cell: (job) => <Moment at={job.createdAt} /> },
];

const TABLE: TableColumn<Job> = {
  heading: 'Table',
  look: 'wide',
  cell: ({ datasetId }) => <TableLink id={datasetId} />,
};

export function JobList({ jobs, withTables }: { jobs: readonly Job[]; withTables?: boolean }): VNode {
  const columns = withTables ? [...COLUMNS, TABLE] : COLUMNS;
  return <DataTable label="Jobs" rows={jobs} columns={columns} keyOf={(job) => job.id} />;
}
