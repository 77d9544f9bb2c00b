import type { Delivery, ModelDelivery, Run } from '#engine/tune/run/run.js';
import type { BlobStore } from '../blobs/blob-store.js';
import type { Queryable } from '../database/pool.js';
import { saveModel, type StagedModel } from '../models/model-store.js';
import { describeChoice } from './best.js';
import type { LockedJob } from './step-store.js';

interface Step {
  readonly client: Queryable;
  readonly blobs: BlobStore;
  readonly job: LockedJob;
  readonly run: Run;
}

/** Gives what a task stored to its owner, in the step's transaction. */
export async function deliver(step: Step, delivery: Delivery): Promise<void> {
  const { client, blobs, job, run } = step;
  const setOnJob = (column: string, value: string): Promise<unknown> =>
    client.query(`UPDATE jobs SET "${column}" = $2 WHERE id = $1`, [job.id, value]);
  const { blobId } = delivery.stored as Partial<StagedModel>;
  switch (delivery.kind) {
    case 'best-model':
      await setOnJob('modelId', await save(step, delivery, job.name));
      return;
    case 'trial-model': {
      // A name finds the newest best model, so a losing trial's gets none.
      const modelId = await save(step, delivery, null);
      return run.putTrial({ ...run.trials[delivery.choice.trial], modelId });
    }
    case 'pruning-path':
      await setOnJob('pruningPath', JSON.stringify(delivery.stored));
      return;
    case 'predictions':
      await blobs.publish([blobId!], { jobId: job.id }, client);
      await setOnJob('predictionsBlobId', blobId!);
      return;
    case 'staged':
      // Without an owner it would be swept away during a long search.
      return blobs.publish([blobId!], { jobId: job.id }, client);
    case 'unstaged':
      await client.query('DELETE FROM blobs WHERE id = $1', [blobId]);
      return;
    case 'unused':
      // This spares one that has an owner, as it does if this outcome was already taken in once.
      if (blobId) void blobs.discard([blobId]);
  }
}

function save(
  { client, blobs, job, run }: Step,
  { stored, choice }: ModelDelivery,
  name: string | null,
): Promise<string> {
  const { id: jobId, workspaceId, datasetId } = job;
  const { recipe } = choice;
  const { trialId, algorithm, params, cvScore } = describeChoice(choice);
  const metric = { ...run.plan.shape.metric, threshold: recipe.threshold ?? run.plan.request.threshold };
  const model = { workspaceId, name, jobId, datasetId, trialId, algorithm, params, metric, cvScore, recipe };
  return saveModel(client, blobs, stored as StagedModel, model);
}
