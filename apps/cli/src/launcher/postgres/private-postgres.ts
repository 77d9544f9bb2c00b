import type { Settings } from '#platform/settings/settings.js';
import { FolderLock } from '../folder-lock.js';
import { freePort } from '../free-port.js';
import { Supervisor } from '../supervisor.js';
import { clusterUrl, openCluster } from './cluster.js';
import { launchServer } from './server.js';

const BASE_CONNECTIONS = 100;

export interface PrivatePostgres {
  url: string;
  lock: FolderLock;
  close(): Promise<void>;
}

/** Takes the data folder, and runs its Postgres until closed. */
export async function startPrivatePostgres(settings: Settings): Promise<PrivatePostgres> {
  const lock = await FolderLock.take(settings.dataDirectory);
  try {
    const cluster = await openCluster(settings);
    const port = await freePort();
    // Each thread of the API and of the worker may hold a connection.
    const connections = BASE_CONNECTIONS + 2 * (settings.threads + settings.databaseConnections);
    const server = await Supervisor.start('Postgres', () => launchServer(cluster, port, connections));
    const url = clusterUrl(cluster, port);
    Object.assign(lock.holder, { databaseUrl: url, binaries: cluster.binaries });
    return { url, lock, close: () => server.stop('SIGINT').then(() => lock.release()) };
  } catch (error) {
    lock.release();
    throw error;
  }
}
