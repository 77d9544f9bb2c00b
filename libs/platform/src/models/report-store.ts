import { notify } from '../database/notifications.js';
import type { Queryable } from '../database/pool.js';

/** `refused` is a fault in what was asked, and `failed` one of the service. */
export type StoredReport =
  { readonly json: string } | { readonly status: 'refused' | 'failed'; readonly error: string };

/** For each model. There is no end to the grids and nodes that can be asked for, so older ones are made again. */
const MOST_REPORTS_WITH_OPTIONS = 500;

/** Its messages carry the key of the report that was saved. */
export const reportsTopic = (modelId: string): string => `reports:${modelId}`;

/** Safe to repeat. It never replaces a made report, and does nothing for a deleted model. */
export async function saveReport(
  client: Queryable,
  modelId: string,
  key: string,
  report: StoredReport,
): Promise<void> {
  const values =
    'json' in report ? ['made', report.json, null] : [report.status, null, report.error.replaceAll('\0', '')];
  await client.query(
    `INSERT INTO reports ("modelId", key, status, body, error)
     SELECT id, $2, $3, $4, $5 FROM models WHERE id = $1 FOR KEY SHARE
     ON CONFLICT ("modelId", key) DO UPDATE SET status = $3, body = $4, error = $5 WHERE reports.status <> 'made'`,
    [modelId, key, ...values],
  );
  // A key with options ends in their hash. A row's transaction id tells its age.
  await client.query(
    `DELETE FROM reports WHERE "modelId" = $1 AND key IN (
       SELECT key FROM reports WHERE "modelId" = $1 AND key ~ '-[0-9a-f]{32}$' ORDER BY age(xmin) OFFSET $2)`,
    [modelId, MOST_REPORTS_WITH_OPTIONS],
  );
  await notify(client, reportsTopic(modelId), key);
}

/** The body stays text, so that nothing parses it on an event loop. */
export async function readReport(
  client: Queryable,
  modelId: string,
  key: string,
): Promise<StoredReport | undefined> {
  const { rows } = await client.query<{ status: 'made' | 'refused' | 'failed'; json: string; error: string }>(
    'SELECT status, body::text AS json, error FROM reports WHERE "modelId" = $1 AND key = $2',
    [modelId, key],
  );
  return rows.map(({ status, json, error }) => (status === 'made' ? { json } : { status, error })).at(0);
}

/** Once it has been told, a failure is dropped, so that the next request tries again. */
export async function forgetFailure(client: Queryable, modelId: string, key: string): Promise<void> {
  await client.query(`DELETE FROM reports WHERE "modelId" = $1 AND key = $2 AND status <> 'made'`, [
    modelId,
    key,
  ]);
}

export async function madeReports(
  client: Queryable,
  modelId: string,
  keys: readonly string[],
): Promise<string[]> {
  const { rows } = await client.query<{ key: string }>(
    `SELECT key FROM reports WHERE "modelId" = $1 AND key = ANY($2) AND status = 'made'`,
    [modelId, keys],
  );
  return rows.map(({ key }) => key);
}
