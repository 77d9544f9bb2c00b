import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '#client/client.js';
import { Settings } from '#platform/settings/settings.js';
import { findHolder } from '../launcher/folder-lock.js';
import { note } from '../terminal/text.js';

const RETRY_MS = 200;

export interface Connection {
  /** Its calls end on Ctrl-C. */
  readonly client: Client;
  /** Its calls do not, so that a job is never started unknown and can still be cancelled. */
  readonly steadyClient: Client;
  readonly signal: AbortSignal;
}

interface Service {
  readonly url: string;
  close?(): Promise<void>;
}

interface ConnectOptions {
  readonly url?: string;
  readonly signal: AbortSignal;
  /** The work may outlast another command, and so cannot borrow a service that ends with it. */
  readonly lasting?: boolean;
}

/** Runs `work` on the service at `url`, or else on the data folder's, which is started if it is not running. */
export async function withService(
  options: ConnectOptions,
  work: (connection: Connection) => Promise<void>,
): Promise<void> {
  const { signal } = options;
  const service: Service = options.url ? { url: options.url } : await localService(options);
  const access = { url: service.url, apiKey: process.env.COPPICE_KEY };
  try {
    await work({ client: new Client({ ...access, signal }), steadyClient: new Client(access), signal });
  } finally {
    await service.close?.();
  }
}

async function localService({ signal, lasting }: ConnectOptions): Promise<Service> {
  const settings = new Settings({ COPPICE_LOG_LEVEL: 'error', ...process.env, HOST: '127.0.0.1', PORT: '0' });
  const start = async (): Promise<Service> =>
    (await import('../launcher/start-service.js')).startService(settings, { temporary: true });
  if (settings.databaseUrl) return start();
  for (let attempt = 0; ; attempt++) {
    const holder = await findHolder(settings.dataDirectory);
    if (holder?.url && !(lasting && holder.temporary)) return { url: holder.url };
    if (holder) {
      if (attempt === 5) note(`Waiting for process ${holder.pid}, which is using ${settings.dataDirectory}.`);
      await sleep(RETRY_MS, undefined, { signal });
      continue;
    }
    try {
      return await start();
    } catch (error) {
      // Unless another command took the folder just now.
      if (!(await findHolder(settings.dataDirectory))) throw error;
    }
  }
}
