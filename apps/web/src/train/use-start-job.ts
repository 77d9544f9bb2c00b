import type { Job, JobRequest } from '#contracts/jobs.js';
import { useMutation, type UseMutationResult } from '@tanstack/preact-query';
import { useLocation } from 'preact-iso/router';
import { startJob } from '../api/jobs.js';

/** Starts a job, and goes to its page. */
export function useStartJob(): UseMutationResult<Job, Error, JobRequest> {
  const { route } = useLocation();
  return useMutation({ mutationFn: startJob, onSuccess: (job) => route(`/jobs/${job.id}`) });
}
