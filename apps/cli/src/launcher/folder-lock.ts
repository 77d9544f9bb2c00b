import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { errorCodes } from '#platform/database/outage.js';
import { SetupError } from '#platform/settings/setup-error.js';

const SOCKET = 'launcher.sock';

/** The launcher that has a data folder. The URLs appear as it starts what they name. */
export interface Holder {
  pid: number;
  databaseUrl?: string;
  /** The folder of the programs that run its Postgres. */
  binaries?: string;
  url?: string;
  /** The service ends with the command that started it. */
  temporary?: boolean;
}

const runFolder = (dataDirectory: string): string => join(dataDirectory, 'run');

/** A socket's path may have about 100 bytes, so it is reached through a short link. */
async function viaShortPath<Result>(folder: string, use: (path: string) => Promise<Result>): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), 'coppice-'));
  try {
    symlinkSync(folder, join(scratch, 'run'));
    return await use(join(scratch, 'run', SOCKET));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export async function findHolder(dataDirectory: string): Promise<Holder | undefined> {
  const folder = runFolder(dataDirectory);
  if (!existsSync(join(folder, SOCKET))) return undefined;
  try {
    return (await viaShortPath(folder, (path) => json(connect(path)))) as Holder;
  } catch (error) {
    if (errorCodes(error).includes('ECONNREFUSED')) return undefined;
    throw error;
  }
}

/**
 * A listening socket in a private folder. Unlike a file with a process id, it stops answering the moment
 * that its process dies, however it dies. It tells the same user's other commands where to connect.
 */
export class FolderLock {
  readonly holder: Holder = { pid: process.pid };
  private readonly server = createServer((socket) => {
    socket.on('error', () => undefined).end(JSON.stringify(this.holder));
  });

  private constructor(private readonly folder: string) {}

  static async take(dataDirectory: string): Promise<FolderLock> {
    const lock = new FolderLock(runFolder(dataDirectory));
    try {
      mkdirSync(dataDirectory, { recursive: true, mode: 0o711 });
      mkdirSync(lock.folder, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw new SetupError(
        `The data folder cannot be made (${(error as Error).message}). Set COPPICE_DATA_DIR.`,
      );
    }
    if (await lock.listen()) return lock;
    const holder = await findHolder(dataDirectory);
    if (!holder) {
      rmSync(join(lock.folder, SOCKET), { force: true });
      if (await lock.listen()) return lock;
    }
    const where = holder ? ` (process ${holder.pid}${holder.url ? `, at ${holder.url}` : ''})` : '';
    throw new SetupError(
      `Coppice is already running on ${dataDirectory}${where}. Stop it, or set another COPPICE_DATA_DIR.`,
    );
  }

  release(): void {
    rmSync(join(this.folder, SOCKET), { force: true });
    this.server.close();
  }

  private async listen(): Promise<boolean> {
    try {
      await viaShortPath(this.folder, (path) => once(this.server.listen(path), 'listening'));
      return true;
    } catch (error) {
      if (errorCodes(error).includes('EADDRINUSE')) return false;
      throw error;
    }
  }
}
