import { execFile, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, chown, mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SetupError } from '#platform/settings/setup-error.js';
import type { Settings } from '#platform/settings/settings.js';
import { findBinaries } from './binaries.js';

const USER = 'coppice';
const PASSWORD_FILE = 'coppice-password';

interface Account {
  uid: number;
  gid: number;
}

/** A Postgres data directory, and what it takes to run it. */
export interface Cluster {
  directory: string;
  binaries: string;
  password: string;
  /** Whom to run as, when this process is root. */
  account?: Account;
}

export function clusterUrl({ password }: Cluster, port: number): string {
  return `postgres://${USER}:${password}@127.0.0.1:${port}/postgres`;
}

async function unprivilegedAccount(directory: string): Promise<Account> {
  const owner = await stat(directory).catch(() => undefined);
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };
  const idOf = (flag: string, user: string): number => Number(spawnSync('id', [flag, user]).stdout);
  const user = idOf('-u', 'postgres') > 0 ? 'postgres' : 'nobody';
  return { uid: idOf('-u', user), gid: idOf('-g', user) };
}

async function letAccountEnter(dataDirectory: string, account: Account): Promise<void> {
  await chmod(dataDirectory, (await stat(dataDirectory)).mode | 0o011);
  if (spawnSync('test', ['-x', dataDirectory], account).status === 0) return;
  throw new SetupError(
    `Postgres cannot run as root, and its own user cannot enter ${dataDirectory}. ` +
      'Set COPPICE_DATA_DIR to a folder outside private ones such as /root.',
  );
}

/** Builds the cluster beside its place, so that an interrupted start leaves no half of one. */
async function initialise({ directory, binaries, account }: Omit<Cluster, 'password'>): Promise<void> {
  const staging = `${directory}.new`;
  const [staged, passwordFile] = [join(staging, 'cluster'), join(staging, PASSWORD_FILE)];
  await rm(staging, { recursive: true, force: true });
  await mkdir(staging, { mode: 0o700 });
  await writeFile(passwordFile, randomBytes(24).toString('hex'), { mode: 0o600 });
  if (account)
    await Promise.all([staging, passwordFile].map((path) => chown(path, account.uid, account.gid)));

  const options = ['--auth=scram-sha-256', '--encoding=UTF8', '--locale=C', `--pwfile=${passwordFile}`];
  await promisify(execFile)(join(binaries, 'initdb'), ['-D', staged, '-U', USER, ...options], {
    cwd: staging,
    ...account,
  }).catch((error: Error & { stderr?: string }) => {
    throw new SetupError(`Postgres could not set up ${directory}:\n${error.stderr || error.message}`);
  });
  await rename(passwordFile, join(staged, PASSWORD_FILE));
  await rename(staged, directory);
  await rm(staging, { recursive: true });
}

/** The cluster in the data folder, made on first use. */
export async function openCluster(settings: Settings): Promise<Cluster> {
  const directory = join(settings.dataDirectory, 'postgres');
  const isNew = !existsSync(directory);
  const major = isNew ? undefined : Number(await readFile(join(directory, 'PG_VERSION'), 'utf8'));
  const binaries = findBinaries(settings, major);
  const account = process.getuid?.() === 0 ? await unprivilegedAccount(directory) : undefined;
  if (account) await letAccountEnter(settings.dataDirectory, account);
  if (isNew) await initialise({ directory, binaries, account });
  return { directory, binaries, account, password: await readFile(join(directory, PASSWORD_FILE), 'utf8') };
}
