import { BlobStore } from '../blobs/blob-store.js';
import { Pool } from '../database/pool.js';
import { Settings } from '../settings/settings.js';

// What a task has instead of injection. Import this only from code that runs in a thread.

export const threadSettings = new Settings();

/** One connection a thread, opened on first use, so that many cores do not exhaust Postgres. */
export const threadPool = new Pool(threadSettings.databaseUrl, 1);

export const threadBlobs = new BlobStore(threadPool);
