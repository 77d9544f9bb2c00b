import { Injectable } from '@nestjs/common';
import type { NamedPageQuery, Page } from '#contracts/common.js';
import type { Model, ModelSummary } from '#contracts/models.js';
import type { Outline } from '#engine/explain/schemas/outline.js';
import { DEFAULT_METRIC } from '#engine/metrics/registry.js';
import { BlobStore } from '#platform/blobs/blob-store.js';
import { Database } from '#platform/database/database.js';
import { notify } from '#platform/database/notifications.js';
import { Pool } from '#platform/database/pool.js';
import { type LoadedModel, MODEL_DELETED_TOPIC, ModelCache } from '#platform/models/model-cache.js';
import { findModel, type ModelRow, saveModel } from '#platform/models/model-store.js';
import { readReport } from '#platform/models/report-store.js';
import { type ThreadModule, Threads } from '#platform/threads/threads.js';
import type { ResourceKey } from '../access/workspace.js';
import { notFound } from '../http/not-found.js';
import { newestFirst, toPage } from '../http/pagination.js';
import type * as Tasks from './model-tasks.js';
import { presentModel } from './present-model.js';

@Injectable()
export class ModelsService {
  readonly tasks: ThreadModule<typeof Tasks>;

  constructor(
    private readonly pool: Pool,
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly cache: ModelCache,
    threads: Threads,
  ) {
    this.tasks = threads.module(new URL('./model-tasks.js', import.meta.url));
  }

  /** Stores the JSON document at `path`. */
  async create(key: ResourceKey, path: string, name: string | null): Promise<Model> {
    const { staged, positiveClass, threshold } = await this.tasks.run('readAndStage', path);
    const { members, task } = staged.outline;
    const algorithm = members.length === 1 ? members[0].algorithm : 'ensemble';
    const origin = {
      ...key,
      name,
      algorithm,
      params: {},
      metric: { name: DEFAULT_METRIC[task], positiveClass, threshold },
    };
    try {
      await this.pool.transaction((client) => saveModel(client, this.blobs, staged, origin));
    } catch (error) {
      await this.blobs.discard([staged.blobId]);
      throw error;
    }
    return this.get(key);
  }

  async find({ workspaceId, id }: ResourceKey): Promise<Model | null> {
    const [row, outline] = await Promise.all([
      findModel(this.pool, id),
      readReport(this.pool, id, 'outline'),
    ]);
    if (row?.workspaceId !== workspaceId || !outline || !('json' in outline)) return null;
    return { ...presentModel(row), ...(JSON.parse(outline.json) as Outline) };
  }

  async get(key: ResourceKey): Promise<Model> {
    const model = await this.find(key);
    if (!model) throw notFound('model', key.id);
    return model;
  }

  async row({ workspaceId, id }: ResourceKey): Promise<ModelRow> {
    const row = await findModel(this.pool, id);
    if (row?.workspaceId !== workspaceId) throw notFound('model', id);
    return row;
  }

  /** A model in the cache costs no query. Nobody can make it load another workspace's model. */
  async load(key: ResourceKey): Promise<LoadedModel> {
    const model = this.cache.held(key.id) ?? (await this.cache.load((await this.row(key)).id));
    if (model?.row.workspaceId !== key.workspaceId) throw notFound('model', key.id);
    return model;
  }

  async list(workspaceId: string, query: NamedPageQuery): Promise<Page<ModelSummary>> {
    const rows = await this.database.model.findMany(newestFirst({ workspaceId, name: query.name }, query));
    return toPage(rows as unknown as ModelRow[], query, presentModel);
  }

  async delete(key: ResourceKey): Promise<void> {
    await this.database.$transaction(
      async (transaction) => {
        const { count } = await transaction.model.deleteMany({ where: key });
        if (count === 0) throw notFound('model', key.id);
        await notify(transaction, MODEL_DELETED_TOPIC, key.id);
      },
      { timeout: 120_000 },
    );
    this.cache.forget(key.id);
  }
}
