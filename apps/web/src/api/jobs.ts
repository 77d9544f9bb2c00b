import { pause } from '#client/api.js';
import type { Algorithm } from '#contracts/algorithms.js';
import type { Comparison, ValidationCurve } from '#contracts/job-reports.js';
import type { Job, JobPlanReply, JobRequest } from '#contracts/jobs.js';
import type { Trial } from '#contracts/trials.js';
import {
  keepPreviousData,
  skipToken,
  useQuery,
  type QueryFunction,
  type UseQueryResult,
} from '@tanstack/preact-query';
import { api, ask, byId, client, explained } from './connection.js';
import { usePages, type Pages } from './pages.js';

const PROGRESS_MS = 500;
const BETWEEN_POLLS_MS = 50;
const LIST_MS = 1000;

export function useAlgorithms(): UseQueryResult<Algorithm[]> {
  const queryFn = async (): Promise<Algorithm[]> => (await ask(api.GET('/v1/algorithms'))).items;
  return useQuery({ queryKey: ['algorithms'], queryFn, staleTime: 'static' });
}

export function useJobs(datasetId?: string): Pages<Job> {
  return usePages<Job>(
    ['jobs', datasetId],
    (page) => ask(api.GET('/v1/jobs', { params: { query: { ...page, datasetId } } })),
    (jobs) => jobs.some((job) => !job.endedAt) && LIST_MS,
  );
}

/** Follows the job until it ends. Without an id, nothing is loaded. */
export function useJob(id: string | null): UseQueryResult<Job> {
  const load =
    (id: string): QueryFunction<Job> =>
    ({ client: cache, queryKey, signal }) => {
      // Once the job is in view, the service does the waiting, and so tells of its end at once.
      const query = { wait: cache.getQueryData(queryKey) ? PROGRESS_MS / 1000 : 0 };
      return ask(api.GET('/v1/jobs/{id}', { params: { path: { id }, query }, signal }));
    };
  return useQuery({
    queryKey: ['job', id],
    queryFn: id === null ? skipToken : load(id),
    refetchInterval: ({ state }) =>
      state.data?.endedAt === null && (state.error ? LIST_MS : BETWEEN_POLLS_MS),
  });
}

export function useTrials({ id, endedAt }: Job): Pages<Trial> {
  return usePages<Trial>(
    // An answer that was on its way when the job ended must not pass for the final one.
    ['trials', id, endedAt],
    (query) => ask(api.GET('/v1/jobs/{id}/trials', { params: { path: { id }, query } })),
    () => !endedAt && LIST_MS,
  );
}

export function usePlan(body: JobRequest): UseQueryResult<JobPlanReply> {
  return useQuery({
    queryKey: ['plan', JSON.stringify(body)],
    queryFn: () => ask(api.POST('/v1/jobs/plan', { body })),
    enabled: body.target !== '',
    placeholderData: keepPreviousData,
  });
}

export function useComparison(id: string): UseQueryResult<Comparison> {
  return useQuery({
    queryKey: ['comparison', id],
    queryFn: ({ signal }) => ask(api.GET('/v1/jobs/{id}/comparison', { ...byId(id), signal })),
  });
}

/** For a job that ended without one. */
export function useEstimate(id: string, enabled: boolean): UseQueryResult<Job['estimate']> {
  return useQuery({
    queryKey: ['estimate', id],
    queryFn: ({ signal }) => ask(api.GET('/v1/jobs/{id}/estimate', { ...byId(id), signal })),
    enabled,
  });
}

export function useValidationCurve(id: string, param: string): UseQueryResult<ValidationCurve> {
  const params = { path: { id }, query: { param } };
  return useQuery({
    queryKey: ['validation-curve', params],
    queryFn: ({ signal }) => ask(api.GET('/v1/jobs/{id}/validation-curve', { params, signal })),
    placeholderData: keepPreviousData,
  });
}

export function startJob(request: JobRequest): Promise<Job> {
  return explained(client.startJob(request));
}

export function cancelJob(id: string): Promise<Job> {
  return explained(client.cancelJob(id));
}

export function deleteJob(id: string): Promise<unknown> {
  return ask(api.DELETE('/v1/jobs/{id}', byId(id)));
}

/** Resolves with the id of the trial's model, once that is fitted. */
export async function fitTrial(id: string, trialId: string): Promise<string> {
  for (;;) {
    const { response } = await explained(
      api.POST('/v1/jobs/{id}/trials/{trialId}/model', { params: { path: { id, trialId } } }),
    );
    if (response.status === 201) return response.headers.get('Location')!.replace('/v1/models/', '');
    await pause(PROGRESS_MS);
  }
}
