import type { JobRequest } from '#contracts/jobs.js';
import { roleColumns } from '#engine/tune/request/roles.js';
import { UNSET_SCORING } from './draft.js';

export type Changes = Partial<JobRequest>;

/** The training form, filled in from an earlier job. */
export function rerunAddress(datasetId: string, jobId: string, changes?: Changes): string {
  const query = new URLSearchParams({ from: jobId, ...(changes && { changes: JSON.stringify(changes) }) });
  return `/tables/${datasetId}/train?${query}`;
}

/** A job's request lists its features, so a column that is excluded or given a role must leave that list. */
export function withChanges(request: JobRequest, { exclude = [], ...changes }: Changes): JobRequest {
  const leftOut = new Set([...exclude, ...roleColumns({ ...changes, target: request.target })]);
  const features = request.features?.filter((name) => !leftOut.has(name));
  return { ...request, ...(changes.task && UNSET_SCORING), ...changes, features };
}
