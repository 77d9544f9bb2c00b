import { outlineModel } from '#engine/explain/outline.js';
import type { Outline } from '#engine/explain/schemas/outline.js';
import type { Params } from '#engine/learn/params.js';
import type { MetricSpec } from '#engine/metrics/metric.js';
import { binaryPieces } from '#engine/model/format/binary.js';
import type { Model } from '#engine/model/model.js';
import type { Recipe } from '#engine/tune/recipe.js';
import type { BlobStore } from '../blobs/blob-store.js';
import { newId } from '../database/ids.js';
import type { Queryable } from '../database/pool.js';
import { saveReport } from './report-store.js';

/** A model's bytes, which are pending until it is saved. Plain JSON. */
export interface StagedModel {
  readonly blobId: string;
  readonly bytes: number;
  readonly outline: Outline;
}

/** Where a model came from. An uploaded one has no job, and so no dataset, trial, score or recipe. */
export interface ModelOrigin {
  readonly id?: string;
  readonly workspaceId: string;
  readonly name: string | null;
  readonly jobId?: string;
  readonly datasetId?: string;
  readonly trialId?: string;
  readonly algorithm: string;
  readonly params: Params;
  readonly metric: MetricSpec;
  readonly cvScore?: number;
  readonly recipe?: Recipe;
}

/** Small whatever the model's size. The outline, which grows with its columns, is stored as a report. */
export type StoredSummary = Pick<
  ModelOrigin,
  'trialId' | 'algorithm' | 'params' | 'metric' | 'cvScore' | 'recipe'
> &
  Pick<Outline, 'task' | 'target' | 'members' | 'treeCount' | 'nodeCount' | 'intervals'> & {
    readonly bytes: number;
  };

export interface ModelRow {
  readonly id: string;
  readonly workspaceId: string;
  readonly name: string | null;
  readonly jobId: string | null;
  readonly datasetId: string | null;
  readonly summary: StoredSummary;
  readonly blobId: string;
  readonly createdAt: Date;
}

/** Call it on a thread. */
export async function stageModel(blobs: BlobStore, model: Model): Promise<StagedModel> {
  const { id, size } = await blobs.write(binaryPieces(model));
  return { blobId: id, bytes: size, outline: outlineModel(model) };
}

/** Returns the model's id. */
export async function saveModel(
  client: Queryable,
  blobs: BlobStore,
  { blobId, bytes, outline }: StagedModel,
  { id = newId(), workspaceId, name, jobId, datasetId, ...origin }: ModelOrigin,
): Promise<string> {
  const { task, target, members, treeCount, nodeCount, intervals } = outline;
  const summary: StoredSummary = { ...origin, task, target, members, treeCount, nodeCount, intervals, bytes };
  await client.query(
    `INSERT INTO models (id, "workspaceId", name, "jobId", "datasetId", summary, "blobId")
     VALUES ($1, $2, $3, $4, $5, $6, $7)`,
    [id, workspaceId, name, jobId, datasetId, JSON.stringify(summary), blobId],
  );
  await saveReport(client, id, 'outline', { json: JSON.stringify(outline) });
  await blobs.publish([blobId], { modelId: id }, client);
  return id;
}

export async function findModel(client: Queryable, id: string): Promise<ModelRow | undefined> {
  return (await client.query<ModelRow>('SELECT * FROM models WHERE id = $1', [id])).rows.at(0);
}
