import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { SetupError } from '../settings/setup-error.js';
import { PACKAGE_ROOT } from '../settings/package-root.js';
import type { Pool, Queryable } from './pool.js';

/** The advisory lock that `prisma migrate` takes too. */
const MIGRATION_LOCK = 72707369;

/** Prisma's own ledger, so that its tools understand the database. */
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

interface Migration {
  name: string;
  checksum: string;
  sql: string;
}

function readMigrations(): Migration[] {
  const folder = new URL('prisma/migrations/', PACKAGE_ROOT);
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => {
      const sql = readFileSync(new URL(`${name}/migration.sql`, folder), 'utf8');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    });
}

async function pendingMigrations(client: Queryable): Promise<Migration[]> {
  const known = readMigrations();
  const { rows: applied } = await client.query<Omit<Migration, 'sql'>>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  for (const { name, checksum } of applied) {
    if (known.some((migration) => migration.name === name && migration.checksum === checksum)) continue;
    throw new SetupError(
      `Another version of Coppice set up this database (migration ${name} differs). ` +
        'Run that version or a later one, or use a new database or data folder.',
    );
  }
  return known.filter(({ name }) => !applied.some((done) => done.name === name));
}

/** Applies what is missing, a transaction each. Any number of processes may call it at once. */
export function migrate(pool: Pool): Promise<void> {
  return pool.withClient(async (client) => {
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await client.query(CREATE_LEDGER);
    for (const { name, checksum, sql } of await pendingMigrations(client)) {
      await client.query('BEGIN');
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      );
      await client.query('COMMIT');
    }
    await client.query('SELECT pg_advisory_unlock($1)', [MIGRATION_LOCK]);
  });
}
