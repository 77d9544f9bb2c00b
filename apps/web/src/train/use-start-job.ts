import type { JobRequest } from '#contracts/jobs.js';
import type { UseMutationResult } from '@tanstack/preact-query';
import { startJob } from '../api/jobs.js';
import { useOpening } from '../ui/use-opening.js';

export function useStartJob(): UseMutationResult<void, Error, JobRequest> {
  return useOpening(async (request) => `/jobs/${(await startJob(request)).id}`);
}
