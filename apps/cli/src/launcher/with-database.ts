import { Settings } from '#platform/settings/settings.js';
import { findHolder } from './folder-lock.js';
import { startPrivatePostgres } from './postgres/private-postgres.js';

/** Runs `work` on DATABASE_URL, or else on the private Postgres, which is started meanwhile if it is not running. */
export async function withDatabase<Result>(work: (settings: Settings) => Promise<Result>): Promise<Result> {
  const { variables, databaseUrl, dataDirectory } = new Settings();
  const workOn = (DATABASE_URL: string): Promise<Result> => work(new Settings({ ...variables, DATABASE_URL }));
  const running = databaseUrl ?? (await findHolder(dataDirectory))?.databaseUrl;
  if (running) return workOn(running);
  const postgres = await startPrivatePostgres(new Settings());
  return workOn(postgres.url).finally(() => postgres.close());
}
