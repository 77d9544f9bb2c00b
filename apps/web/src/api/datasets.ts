import type { UploadOptions } from '#client/types.js';
import type { Dataset, DatasetSummary } from '#contracts/datasets.js';
import { useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { api, ask, byId, client, explained } from './connection.js';
import { usePages, type Pages } from './pages.js';

const MOST_LISTED = 1000;

export type Row = Record<string, unknown>;

export function useDatasets(): Pages<DatasetSummary> {
  return usePages(['datasets'], (query) => ask(api.GET('/v1/datasets', { params: { query } })));
}

/** The newest, as many as the service lists at once. */
export function useTablesById(): UseQueryResult<Map<string, DatasetSummary>> {
  const queryFn = async (): Promise<Map<string, DatasetSummary>> => {
    const { items } = await ask(api.GET('/v1/datasets', { params: { query: { limit: MOST_LISTED } } }));
    return new Map(items.map((table) => [table.id, table]));
  };
  return useQuery({ queryKey: ['tables-by-id'], queryFn });
}

export function useDataset(id: string): UseQueryResult<Dataset> {
  return useQuery({ queryKey: ['dataset', id], queryFn: () => ask(api.GET('/v1/datasets/{id}', byId(id))) });
}

/** Without an id, nothing is loaded. */
export function useRows(id: string | null): Pages<Row> {
  return usePages(['rows', id], async (query) =>
    id === null
      ? { items: [], nextCursor: null }
      : ask(api.GET('/v1/datasets/{id}/rows', { params: { path: { id }, query } })),
  );
}

export function uploadDataset(file: File, options?: UploadOptions): Promise<Dataset> {
  return explained(client.upload(file, options));
}

/** A dataset never changes, so this makes another from the same file. */
export function rereadDataset(id: string, query: UploadOptions): Promise<Dataset> {
  return ask(api.POST('/v1/datasets/{id}/reread', { params: { path: { id }, query } }));
}

export function deleteDataset(id: string): Promise<unknown> {
  return ask(api.DELETE('/v1/datasets/{id}', byId(id)));
}
