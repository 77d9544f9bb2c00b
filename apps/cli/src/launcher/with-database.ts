import { Settings } from '#platform/settings/settings.js';
import { findHolder } from './folder-lock.js';
import { startPrivatePostgres } from './postgres/private-postgres.js';

/** Runs `work` on DATABASE_URL, or else on the private Postgres, which is started meanwhile if need be. */
export async function withDatabase<Result>(work: (settings: Settings) => Promise<Result>): Promise<Result> {
  const given = new Settings();
  if (given.databaseUrl) return work(given);
  const workOn = (DATABASE_URL: string, COPPICE_POSTGRES_BIN?: string): Promise<Result> =>
    work(new Settings({ ...given.variables, DATABASE_URL, COPPICE_POSTGRES_BIN }));

  const holder = await findHolder(given.dataDirectory);
  if (holder?.databaseUrl) return workOn(holder.databaseUrl, holder.binaries);
  const postgres = await startPrivatePostgres(given);
  return workOn(postgres.url, postgres.lock.holder.binaries).finally(() => postgres.close());
}
