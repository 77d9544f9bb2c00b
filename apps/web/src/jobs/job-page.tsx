import { comparisonChart } from '#charts/comparison.js';
import { validationCurveChart } from '#charts/validation-curve.js';
import type { Job } from '#contracts/jobs.js';
import type { VNode } from 'preact';
import { deleteJob, useComparison, useJob, useValidationCurve } from '../api/jobs.js';
import { TableLink } from '../datasets/table-name.js';
import { rerunAddress } from '../train/rerun.js';
import { DeleteButton } from '../ui/delete-button.js';
import { SelectField } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { Report } from '../ui/report.js';
import { Loaded } from '../ui/states.js';
import { Moment } from '../ui/time.js';
import { useUrlState } from '../ui/use-url-state.js';
import { JobFindings } from './job-findings.js';
import { jobTitle } from './job-list.js';
import { JobProgress } from './job-progress.js';
import { Leaderboard } from './leaderboard.js';
import { Status } from './parts.js';

function ValidationCurve({ job }: { job: Job }): VNode {
  const [{ param = job.tunedParams[0] }, change] = useUrlState();
  return (
    <Report title={`Score by ${param}`} query={useValidationCurve(job.id, param)} draw={validationCurveChart}>
      {job.tunedParams.length > 1 && (
        <SelectField
          label="Parameter"
          options={job.tunedParams}
          value={param}
          onChange={(param) => change({ param })}
        />
      )}
    </Report>
  );
}

function JobCharts({ job }: { job: Job }): VNode {
  return (
    <div class="grid">
      <Report title="The best of each kind" query={useComparison(job.id)} draw={comparisonChart} />
      {job.tunedParams.length > 0 && <ValidationCurve job={job} />}
    </div>
  );
}

function JobView({ job }: { job: Job }): VNode {
  const note = (
    <>
      <Status status={job.status} /> Started <Moment at={job.createdAt} /> on <TableLink id={job.datasetId} />
    </>
  );
  const actions = (
    <>
      {job.endedAt && (
        <DeleteButton
          noun="job"
          consequence="Its trials go with it."
          remove={() => deleteJob(job.id)}
          then="/jobs"
        />
      )}
      <a class="button" href={rerunAddress(job.datasetId, job.id)}>
        Rerun with changes
      </a>
    </>
  );
  return (
    <Page title={jobTitle(job)} note={note} actions={actions}>
      <JobProgress job={job} />
      <JobFindings job={job} />
      <Leaderboard job={job} />
      {job.status === 'succeeded' && <JobCharts job={job} />}
    </Page>
  );
}

export function JobPage({ id }: { id: string }): VNode {
  return <Loaded query={useJob(id)}>{(job) => <JobView job={job} />}</Loaded>;
}
