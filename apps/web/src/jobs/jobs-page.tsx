import type { VNode } from 'preact';
import { useJobs } from '../api/jobs.js';
import { Page } from '../ui/page.js';
import { Paged } from '../ui/paged.js';
import { Empty } from '../ui/states.js';
import { JobList } from './job-list.js';

export function JobsPage(): VNode {
  const empty = (
    <Empty title="No jobs yet">
      <a href="/">Choose a table</a>, pick the column to predict, and press Train.
    </Empty>
  );
  return (
    <Page title="Jobs">
      <div class="card">
        <Paged query={useJobs()} empty={empty}>
          {(jobs) => <JobList jobs={jobs} withTables />}
        </Paged>
      </div>
    </Page>
  );
}
