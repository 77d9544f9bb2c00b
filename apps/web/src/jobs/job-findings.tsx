import type { Finding } from '#client/types.js';
import type { Job } from '#contracts/jobs.js';
import type { VNode } from 'preact';
import { rerunAddress, type Changes } from '../train/rerun.js';
import { Findings } from '../ui/findings.js';

/** A finding's advice names fields of the API. This is the same advice as a change to the form. */
function remedyFor({ code, column = '' }: Finding, { request }: Job): [label: string, Changes] | undefined {
  const folds = request.cv?.folds;
  switch (code) {
    case 'possible_group_column':
      return ['Rerun with these groups kept together', { cv: { folds, groupColumn: column } }];
    case 'possible_time_column':
      return ['Rerun, testing on later rows', { cv: { folds, timeColumn: column } }];
    case 'target_leak':
      return ['Rerun without this column', { exclude: [column] }];
    case 'few_target_values':
      return ['Rerun with classes', { task: 'classification' }];
    default:
      return undefined;
  }
}

export function JobFindings({ job }: { job: Job }): VNode {
  const link = (finding: Finding): VNode | undefined => {
    const remedy = remedyFor(finding, job);
    return remedy && <a href={rerunAddress(job.datasetId, job.id, remedy[1])}>{remedy[0]}</a>;
  };
  // The pages ask for whatever report they show.
  return (
    <Findings findings={job.findings.filter(({ code }) => code !== 'reports_postponed')} remedy={link} />
  );
}
