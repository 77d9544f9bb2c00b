import type { Dataset } from '#contracts/datasets.js';
import type { JobRequest } from '#contracts/jobs.js';

/** What every part of the training form gets. The form's state is the request itself. */
export interface DraftProps {
  dataset: Dataset;
  draft: JobRequest;
  /** The request with its defaults filled in, from the last time that the service accepted this target. */
  resolved?: JobRequest;
  change: (changes: Partial<JobRequest>) => void;
}

/** The settings that make sense only for the last target or task. */
export const UNSET_SCORING = {
  metric: undefined,
  metricParams: undefined,
  positiveClass: undefined,
  threshold: undefined,
} satisfies Partial<JobRequest>;
