import { execFile } from 'node:child_process';
import { rename, rm, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '#engine/table/input-error.js';
import { Pool } from '#platform/database/pool.js';
import type { Settings } from '#platform/settings/settings.js';
import { SetupError } from '#platform/settings/setup-error.js';

async function runClient(program: string, settings: Settings, args: string[]): Promise<void> {
  // Other users can read a command line, so the password goes in the environment.
  const url = new URL(settings.databaseUrl!);
  const password = url.password ? { PGPASSWORD: decodeURIComponent(url.password) } : {};
  url.password = '';
  const path = join(settings.postgresBinaries ?? '', program);
  try {
    await promisify(execFile)(path, ['--no-password', `--dbname=${url.href}`, ...args], {
      env: { ...process.env, ...password },
    });
  } catch (error) {
    const { code, stderr } = error as { code: unknown; stderr: string };
    const absent = `${program} was not found. Install Postgres's client programs, or set COPPICE_POSTGRES_BIN.`;
    throw new SetupError(code === 'ENOENT' ? absent : stderr.trim());
  }
}

/** One consistent snapshot, even while jobs run. The file appears only once it is complete. */
export async function backUp(settings: Settings, file: string): Promise<void> {
  if (existsSync(file)) throw new InputError(`${file} exists already. Name a new file.`);
  const partial = `${file}.partial`;
  await writeFile(partial, '', { mode: 0o600 }).catch((error: Error) => {
    throw new InputError(`The backup cannot be written: ${error.message}`);
  });
  try {
    // Open work is queued again from the service's own tables.
    const options = ['--format=custom', '--compress=1', '--exclude-schema=bullmq', `--file=${partial}`];
    await runClient('pg_dump', settings, options);
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

/** All or nothing, and only into a database that Coppice has never used. */
export async function restore(settings: Settings, file: string): Promise<void> {
  const pool = new Pool(settings.databaseUrl, 1);
  const used = await pool
    .query("SELECT WHERE to_regclass('workspaces') IS NOT NULL")
    .finally(() => pool.end());
  if (used.rowCount) {
    throw new SetupError('Coppice has used this database. Restore into a new COPPICE_DATA_DIR or database.');
  }
  await runClient('pg_restore', settings, ['--single-transaction', '--no-owner', '--no-acl', '--', file]);
}
