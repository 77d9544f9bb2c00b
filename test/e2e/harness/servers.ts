import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import pg from 'pg';
import { Settings } from '#platform/settings/settings.js';
import { freePort } from '../../../apps/cli/src/launcher/free-port.js';
import { clusterUrl, openCluster } from '../../../apps/cli/src/launcher/postgres/cluster.js';
import { launchServer } from '../../../apps/cli/src/launcher/postgres/server.js';
import { exitOf } from '../../../apps/cli/src/launcher/supervisor.js';
import { Program, scratchFolder } from './processes.js';

export interface Server {
  url: string;
  /** Starts it again at the same URL, after `stop`. */
  start(): Promise<void>;
  stop(signal?: NodeJS.Signals): Promise<void>;
  remove(): Promise<void>;
}

export async function query(url: string, sql: string, values?: unknown[]): Promise<any[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql, values).finally(() => client.end())).rows;
}

/** The URL of a new, empty database in the run's Postgres. */
export async function createDatabase() {
  const url = new URL(process.env.TEST_POSTGRES_URL!);
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(url.href, `CREATE DATABASE ${name}`);
  url.pathname = name;
  return url.href;
}

/** A Postgres for one test file to stop and start. SIGQUIT stops it as a crash would. */
export async function startPostgres(): Promise<Server> {
  const folder = scratchFolder();
  const cluster = await openCluster(new Settings({ ...process.env, COPPICE_DATA_DIR: folder }));
  const port = await freePort();
  let child = await launchServer(cluster, port, 200);
  const stop = async (signal: NodeJS.Signals = 'SIGINT') => {
    child.kill(signal);
    await exitOf(child);
  };
  return {
    url: clusterUrl(cluster, port),
    start: async () => void (child = await launchServer(cluster, port, 200)),
    stop,
    remove: () => stop('SIGQUIT').then(() => rmSync(folder, { recursive: true })),
  };
}

/** It keeps nothing on disk, so a restart also empties it. */
export async function startRedis(): Promise<Server> {
  const port = String(await freePort());
  let program: Program;
  const start = async () => {
    program = new Program('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '']);
    await program.printed(/Ready to accept connections/i);
  };
  const stop = async (signal: NodeJS.Signals = 'SIGKILL') => void (await program.stop(signal));
  await start();
  return { url: `redis://127.0.0.1:${port}`, start, stop, remove: stop };
}
