import { availableParallelism, homedir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { Environment } from './environment.js';

export function defaultDataDirectory(): string {
  // Postgres drops root, and its user cannot enter root's home.
  if (process.getuid?.() === 0) return '/var/lib/coppice';
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'coppice');
}

/** The machine's memory, or the container's share of it. */
const machineMegabytes = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;

/** Every setting, validated on construction. docs/deployment.md describes each. */
export class Settings extends Environment {
  readonly host = this.text('HOST', '127.0.0.1');
  readonly port = this.integer('PORT', 3000, 0, 65535);
  readonly dataDirectory = resolve(this.text('COPPICE_DATA_DIR', defaultDataDirectory()));
  readonly postgresBinaries = this.variables.COPPICE_POSTGRES_BIN || undefined;
  readonly databaseUrl = this.url('DATABASE_URL', ['postgres', 'postgresql']);
  readonly redisUrl = this.url('REDIS_URL', ['redis', 'rediss']);
  readonly databaseConnections = this.integer('COPPICE_DATABASE_CONNECTIONS', 8, 2);
  readonly logLevel = this.choice('COPPICE_LOG_LEVEL', ['debug', 'info', 'warn', 'error', 'silent'], 'info');

  readonly threads = this.integer('COPPICE_THREADS', availableParallelism(), 1, 1024);
  readonly memoryBytes = this.megabytes('COPPICE_MEMORY_MB', machineMegabytes * 0.75);
  readonly lockMs = this.integer('COPPICE_LOCK_MS', 10_000, 400, 3_600_000);

  readonly requestsPerMinute = this.integer('COPPICE_REQUESTS_PER_MINUTE', 6000);
  readonly maxUploadBytes = this.megabytes('COPPICE_MAX_UPLOAD_MB', 2048);
  readonly modelCacheBytes = this.megabytes('COPPICE_MODEL_CACHE_MB', 1024);
  readonly maxJsonBytes = this.megabytes('COPPICE_MAX_JSON_MB', 64);
}
