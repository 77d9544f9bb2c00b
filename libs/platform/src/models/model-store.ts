import type { Params } from '#engine/learn/params.js';
import type { MetricSpec } from '#engine/metrics/metric.js';
import { toBinary } from '#engine/model/format/binary.js';
import type { Model } from '#engine/model/model.js';
import type { Recipe } from '#engine/tune/recipe.js';
import type { BlobStore } from '../blobs/blob-store.js';
import { newId } from '../database/ids.js';
import type { Queryable } from '../database/pool.js';

/** A model's bytes, which are pending until it is saved. Plain JSON. */
export interface StagedModel {
  readonly blobId: string;
}

export interface TunedModel {
  readonly workspaceId: string;
  readonly name: string | null;
  readonly jobId: string;
  readonly datasetId: string;
  readonly trialId: string;
  readonly algorithm: string;
  readonly params: Params;
  readonly metric: MetricSpec;
  readonly cvScore: number;
  readonly recipe: Recipe;
}

/** Call it on a thread. */
export async function stageModel(blobs: BlobStore, model: Model): Promise<StagedModel> {
  return { blobId: (await blobs.write(toBinary(model))).id };
}

/** Returns the model's id. */
export async function saveModel(
  client: Queryable,
  blobs: BlobStore,
  { blobId }: StagedModel,
  { workspaceId, name, jobId, datasetId, ...summary }: TunedModel,
): Promise<string> {
  const modelId = newId();
  await client.query(
    `INSERT INTO models (id, "workspaceId", name, "jobId", "datasetId", summary, "blobId")
     VALUES ($1, $2, $3, $4, $5, $6, $7)`,
    [modelId, workspaceId, name, jobId, datasetId, JSON.stringify(summary), blobId],
  );
  await blobs.publish([blobId], { modelId }, client);
  return modelId;
}
