import {
  type ConnectionOptions,
  createPostgresBackend,
  runMigrations,
  setDefaultBackendFactory,
} from 'bullmq';
import { Redis } from 'ioredis';
import { Pool, type Queryable } from '../database/pool.js';
import { log } from '../logging/log.js';
import { SetupError } from '../settings/setup-error.js';
import type { Settings } from '../settings/settings.js';
import { QUEUE_NAMES } from './queue-names.js';

export type Role = 'api' | 'worker';

const QUERY_CONNECTIONS = 3;
const RECONNECT_MS = 500;
const API_COMMAND_TIMEOUT_MS = 3000;

/** The one connection or pool that all of a process's queues and workers share. */
export class QueueConnection {
  private constructor(private readonly client: Redis | Pool) {}

  static async open(settings: Settings, role: Role): Promise<QueueConnection> {
    const { redisUrl, databaseUrl } = settings;
    return new QueueConnection(
      await (redisUrl ? openRedis(redisUrl, role) : openPostgres(databaseUrl, role)),
    );
  }

  get options(): ConnectionOptions {
    return this.client;
  }

  async ping(): Promise<void> {
    await (this.client instanceof Pool ? this.client.query('SELECT 1 FROM job LIMIT 1') : this.client.ping());
  }

  async close(): Promise<void> {
    if (this.client instanceof Pool) await this.client.end();
    else this.client.disconnect();
  }
}

async function openRedis(url: string, role: Role): Promise<Redis> {
  setDefaultBackendFactory();
  // A worker waits for Redis to come back. A request fails at once instead.
  const patience =
    role === 'worker'
      ? { maxRetriesPerRequest: null }
      : { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: API_COMMAND_TIMEOUT_MS };
  const redis = new Redis(url, { lazyConnect: true, retryStrategy: () => RECONNECT_MS, ...patience });
  let lastError: Error | undefined;
  redis.on('error', (error: Error) => (lastError = error));
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    throw new SetupError(`The Redis at REDIS_URL cannot be used: ${(lastError ?? (error as Error)).message}`);
  }
  redis.on('ready', () => log.warn('Reconnected to Redis'));
  return redis;
}

async function openPostgres(url: string | undefined, role: Role): Promise<Pool> {
  setDefaultBackendFactory(createPostgresBackend);
  const listeners = role === 'worker' ? QUEUE_NAMES.length : 0;
  // Open work is queued again from the service's own tables, so a message need not wait for the disk.
  const onConnect = (client: Queryable): unknown =>
    client.query('SET search_path = bullmq; SET synchronous_commit = off');
  const pool = new Pool(url, QUERY_CONNECTIONS + listeners, { onConnect });
  await pool.withClient((client) => runMigrations(client));
  return pool;
}
