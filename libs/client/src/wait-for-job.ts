import { ApiError } from './api-error.js';
import { dataOf, pause } from './api.js';
import type { Api } from './api.js';
import type { FinishedJob, Job } from './types.js';

export interface WaitOptions {
  /** Called about twice a second, and once more at the end. */
  readonly onProgress?: (job: Job) => void;
  /** Ends the waiting. The job runs on. */
  readonly signal?: AbortSignal;
}

/** A job failed or was cancelled. */
export class JobError extends Error {
  override readonly name: string = 'JobError';

  constructor(readonly job: Job) {
    super(job.status === 'failed' ? `The job failed: ${job.error}` : 'The job was cancelled.');
  }
}

const LONG_POLL_SECONDS = 25;
const PROGRESS_SECONDS = 0.5;
/** Jobs survive a restart of the service, so waiting does too, for about this many seconds. */
const MOST_RETRIES = 60;

export async function waitForJob(
  api: Api,
  id: string,
  { onProgress, signal }: WaitOptions,
): Promise<FinishedJob> {
  const params = { path: { id }, query: { wait: onProgress ? PROGRESS_SECONDS : LONG_POLL_SECONDS } };
  let retries = 0;
  for (;;) {
    const job = await dataOf(api.GET('/v1/jobs/{id}', { params, ...(signal && { signal }) })).catch(
      (error: unknown) => {
        if (!mayPass(error) || retries++ >= MOST_RETRIES) throw error;
        return pause(1000, signal);
      },
    );
    if (!job) continue;
    retries = 0;
    onProgress?.(job);
    if (job.status === 'succeeded') return job as FinishedJob;
    if (job.status === 'failed' || job.status === 'cancelled') throw new JobError(job);
  }
}

/** fetch reports a lost connection as a TypeError. */
function mayPass(error: unknown): boolean {
  return error instanceof ApiError
    ? [502, 503, 504].includes(error.status)
    : (error as Error).name === 'TypeError';
}
