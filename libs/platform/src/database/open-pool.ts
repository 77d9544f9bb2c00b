import { SetupError } from '../settings/setup-error.js';
import type { Settings } from '../settings/settings.js';
import { migrate } from './migrate.js';
import { errorCodes } from './outage.js';
import { Pool } from './pool.js';

/** A pool on a database that has every migration. */
export async function openPool({ databaseUrl, databaseConnections }: Settings): Promise<Pool> {
  if (!databaseUrl) throw new SetupError('Set DATABASE_URL, or run `coppice serve` for a private Postgres.');
  const pool = new Pool(databaseUrl, databaseConnections);
  try {
    await migrate(pool);
    return pool;
  } catch (error) {
    await pool.end();
    if (error instanceof SetupError) throw error;
    const reason = (error as Error).message || errorCodes(error).join(' ');
    throw new SetupError(`The Postgres at DATABASE_URL cannot be used: ${reason}`);
  }
}
