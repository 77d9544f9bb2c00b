import { LRUCache } from 'lru-cache';
import { fromBinary } from '#engine/model/format/binary.js';
import type { IntervalModel, Model } from '#engine/model/model.js';
import type { BlobStore } from '../blobs/blob-store.js';
import type { Notifications } from '../database/notifications.js';
import type { Pool } from '../database/pool.js';
import type { Settings } from '../settings/settings.js';
import { findModel, type ModelRow } from './model-store.js';

/** Its messages carry the model's id. */
export const MODEL_DELETED_TOPIC = 'model-deleted';

const IDLE = { ttl: 10 * 60_000, ttlAutopurge: true, updateAgeOnGet: true };

/** Cheap to post to a thread, since the bytes are shared. */
export interface SharedModel {
  readonly id: string;
  readonly bytes: Uint8Array;
  /** The conformal interval model, which is fitted after the model is stored: its binary form in base64. */
  interval?: string;
}

export interface LoadedModel extends SharedModel {
  readonly row: ModelRow;
}

/** The models that this process used last, in a bounded amount of memory. */
export class ModelCache {
  private readonly models: LRUCache<string, LoadedModel>;

  constructor(pool: Pool, blobs: BlobStore, notifications: Notifications, { modelCacheBytes }: Settings) {
    this.models = new LRUCache({
      ...IDLE,
      maxSize: modelCacheBytes,
      // One model past the bound stays alone, rather than being read again for every row.
      sizeCalculation: ({ bytes }) => Math.min(bytes.length, modelCacheBytes),
      ignoreFetchAbort: true,
      fetchMethod: async (id) => {
        const row = await findModel(pool, id);
        if (!row) return undefined;
        const bytes = new Uint8Array(new SharedArrayBuffer(row.summary.bytes));
        await blobs.readInto(row.blobId, bytes);
        return { id, row, bytes };
      },
    });
    notifications.subscribe(MODEL_DELETED_TOPIC, (id) =>
      id === undefined ? this.models.clear() : this.forget(id),
    );
  }

  /** Without asking Postgres. */
  held(id: string): LoadedModel | undefined {
    return this.models.get(id);
  }

  load(id: string): Promise<LoadedModel | undefined> {
    return this.models.fetch(id);
  }

  forget(id: string): void {
    this.models.delete(id);
  }
}

const opened = new WeakMap<Uint8Array, { model: Model; interval?: string }>();
/** On a thread every call brings a new view, so the latest is held for the next to find its compiled trees. */
const latestBytes = new LRUCache<string, Uint8Array>({
  max: 1,
  ttl: 10_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

export function openModel({ id, bytes: given, interval }: SharedModel): Model {
  const bytes = opened.has(given) ? given : (latestBytes.get(id) ?? given);
  if (!opened.has(bytes)) latestBytes.set(id, bytes);
  let entry = opened.get(bytes) ?? { model: fromBinary<Model>(bytes) };
  if (interval !== undefined && entry.interval === undefined) {
    entry = {
      interval,
      model: { ...entry.model, interval: fromBinary<IntervalModel>(Buffer.from(interval, 'base64')) },
    };
  }
  opened.set(bytes, entry);
  return entry.model;
}
