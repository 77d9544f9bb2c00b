import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { errorCodes } from '#platform/database/outage.js';
import { connectionOptions } from '#platform/database/pool.js';
import { SetupError } from '#platform/settings/setup-error.js';
import { hasExited } from '../supervisor.js';
import { type Cluster, clusterUrl } from './cluster.js';

const POLL_MS = 20;
const LEFTOVER_PATIENCE_MS = 60_000;
/** SQLSTATEs of a server that is starting, stopping or full. */
const BUSY_CODES = ['57P03', '53300'];

/** `fsync`, `synchronous_commit` and `full_page_writes` keep their safe defaults. */
const PARAMETERS = {
  listen_addresses: '127.0.0.1',
  unix_socket_directories: '',
  // Uploads are bursts of hundreds of megabytes: write each byte to the log once, without a checkpoint.
  wal_level: 'minimal',
  max_wal_senders: 0,
  wal_buffers: '16MB',
  wal_init_zero: 'off',
  max_wal_size: '2GB',
  // Every query is a short look-up, and the cores are for training.
  jit: 'off',
  max_parallel_workers_per_gather: 0,
  // In the data folder, a kill leaves nothing in /dev/shm.
  dynamic_shared_memory_type: 'mmap',
  // A failed statement's details would quote its values.
  log_error_verbosity: 'terse',
  log_min_error_statement: 'panic',
  log_checkpoints: 'off',
};

const pidFile = (cluster: Cluster): string => join(cluster.directory, 'postmaster.pid');

async function readPidFile(cluster: Cluster): Promise<{ pid: number; port: number; status: string }> {
  const lines = (await readFile(pidFile(cluster), 'utf8').catch(() => '')).split('\n');
  return { pid: Number(lines[0]), port: Number(lines[3]), status: lines[7]?.trim() };
}

/** Only this cluster knows the password, whereas its process id may have passed to any program. */
async function answersOn(cluster: Cluster, port: number): Promise<boolean> {
  const client = new pg.Client(connectionOptions(clusterUrl(cluster, port)));
  try {
    await client.on('error', () => undefined).connect();
    return true;
  } catch (error) {
    return errorCodes(error).some((code) => BUSY_CODES.includes(code));
  } finally {
    await client.end();
  }
}

/** Stops the server that a killed launcher left running, or clears the traces of a killed server. */
async function clearLeftover(cluster: Cluster): Promise<void> {
  const { pid, port } = await readPidFile(cluster);
  if (!(port > 0 && (await answersOn(cluster, port)))) {
    // Postgres takes an unreaped process for a live one. Its shared memory still bars a second server.
    return rm(pidFile(cluster), { force: true });
  }
  process.kill(pid, 'SIGINT');
  const deadline = Date.now() + LEFTOVER_PATIENCE_MS;
  while (existsSync(pidFile(cluster))) {
    if (Date.now() > deadline) throw new SetupError(`An earlier Postgres (process ${pid}) does not stop.`);
    await setTimeout(POLL_MS);
  }
}

/** Resolves once the server accepts connections. */
export async function launchServer(
  cluster: Cluster,
  port: number,
  connections: number,
): Promise<ChildProcess> {
  await clearLeftover(cluster);
  const parameters = Object.entries({ ...PARAMETERS, port, max_connections: connections });
  const args = [
    '-D',
    cluster.directory,
    ...parameters.flatMap(([name, value]) => ['-c', `${name}=${value}`]),
  ];
  const logPath = `${cluster.directory}.log`;
  const logFile = openSync(logPath, 'a', 0o600);
  const server = spawn(join(cluster.binaries, 'postgres'), args, {
    cwd: cluster.directory,
    env: { LC_ALL: 'C' },
    stdio: ['ignore', logFile, logFile],
    // Out of the reach of Ctrl-C, so that it stops last.
    detached: true,
    ...cluster.account,
  });
  closeSync(logFile);
  await once(server, 'spawn');
  while (!hasExited(server)) {
    const { pid, status } = await readPidFile(cluster);
    if (pid === server.pid && status === 'ready') return server;
    await setTimeout(POLL_MS);
  }
  const lastLines = (await readFile(logPath, 'utf8')).trimEnd().split('\n').slice(-5);
  throw new SetupError(`Postgres did not start. The end of ${logPath}:\n${lastLines.join('\n')}`);
}
