import type { DownloadOptions, Finding, PredictReply, PredictRequest } from '#client/types.js';
import type { Model, ModelSummary } from '#contracts/models.js';
import type { PruningPath } from '#contracts/reports.js';
import type { Evaluation } from '#engine/explain/schemas/evaluation.js';
import type {
  Contributions,
  Curves,
  Importance,
  PartialDependence,
} from '#engine/explain/schemas/reports.js';
import type { Splits, TreeView } from '#engine/explain/schemas/tree.js';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { api, ask, byId, client, explained } from './connection.js';
import { usePages, type Pages } from './pages.js';

export function useModels(): Pages<ModelSummary> {
  return usePages(['models'], (query) => ask(api.GET('/v1/models', { params: { query } })));
}

export function useModel(id: string): UseQueryResult<Model> {
  return useQuery({ queryKey: ['model', id], queryFn: () => ask(api.GET('/v1/models/{id}', byId(id))) });
}

export function importModel(file: File): Promise<Model> {
  return explained(client.importModel(file));
}

export function deleteModel(id: string): Promise<unknown> {
  return ask(api.DELETE('/v1/models/{id}', byId(id)));
}

/** A model never changes, so neither do its reports. The last one stays in view while the next loads. */
function useReport<Params, Data>(
  name: string,
  params: Params,
  load: (options: { params: Params; signal: AbortSignal }) => Promise<{ data?: Data }>,
): UseQueryResult<Data> {
  return useQuery({
    queryKey: [name, params],
    queryFn: ({ signal }) => ask(load({ params, signal })),
    placeholderData: (previous) => previous,
    staleTime: 'static',
  });
}

/** A model, and the table to measure it on, if not its own. */
export interface Measured {
  id: string;
  datasetId?: string;
}

export function useEvaluation({ id, ...query }: Measured): UseQueryResult<Evaluation> {
  return useReport('evaluation', { path: { id }, query }, (call) =>
    api.GET('/v1/models/{id}/evaluation', call),
  );
}

export function useImportance({ id, ...query }: Measured): UseQueryResult<Importance> {
  return useReport('importance', { path: { id }, query }, (call) =>
    api.GET('/v1/models/{id}/importance', call),
  );
}

export function useCurves({ id, ...query }: Measured): UseQueryResult<Curves> {
  return useReport('curves', { path: { id }, query }, (call) => api.GET('/v1/models/{id}/curves', call));
}

export function useContributions({
  id,
  ...query
}: Measured & { class?: string }): UseQueryResult<Contributions> {
  return useReport('contributions', { path: { id }, query }, (call) =>
    api.GET('/v1/models/{id}/contributions', call),
  );
}

export function usePartialDependence({
  id,
  ...query
}: Measured & { feature: string[]; class?: string; individual?: number }): UseQueryResult<PartialDependence> {
  return useReport('dependence', { path: { id }, query }, (call) =>
    api.GET('/v1/models/{id}/partial-dependence', call),
  );
}

export function usePruningPath(id: string): UseQueryResult<PruningPath> {
  return useReport('pruning-path', { path: { id } }, (call) => api.GET('/v1/models/{id}/pruning-path', call));
}

export function useTree(
  id: string,
  n: number,
  query: { root: number; depth: number },
): UseQueryResult<TreeView> {
  return useReport('tree', { path: { id, n }, query }, (call) => api.GET('/v1/models/{id}/trees/{n}', call));
}

export function useSplits(
  path: { id: string; n: number; node: number },
  feature: string,
): UseQueryResult<Splits> {
  return useReport('splits', { path, query: { feature } }, (call) =>
    api.GET('/v1/models/{id}/trees/{n}/nodes/{node}/splits', call),
  );
}

export function usePrediction(id: string, requestJson: string): UseQueryResult<PredictReply> {
  return useQuery({
    queryKey: ['prediction', id, requestJson],
    queryFn: () => explained(client.predict(id, JSON.parse(requestJson) as PredictRequest)),
    placeholderData: keepPreviousData,
  });
}

export interface ScoredFile {
  csv: Blob;
  findings: Finding[];
}

export async function predictFile(id: string, file: File, query: { keep: string[] }): Promise<ScoredFile> {
  const { csv, findings } = await explained(client.predictFile(id, file, query));
  return { csv: await new Response(csv, { headers: { 'content-type': 'text/csv' } }).blob(), findings };
}

export function downloadModel(id: string, query: DownloadOptions): Promise<Blob> {
  return ask(api.GET('/v1/models/{id}/download', { params: { path: { id }, query }, parseAs: 'blob' }));
}
