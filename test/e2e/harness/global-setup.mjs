// Starts the run's one Postgres. Each test file makes its own database in it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPrivatePostgres } from '../../../dist/apps/cli/src/launcher/postgres/private-postgres.js';
import { Settings } from '../../../dist/libs/platform/src/settings/settings.js';

export default async function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
  const settings = new Settings({
    ...process.env,
    COPPICE_DATA_DIR: folder,
    COPPICE_DATABASE_CONNECTIONS: '100',
  });
  const postgres = await startPrivatePostgres(settings);
  process.env.TEST_POSTGRES_URL = postgres.url;
  // Postgres is out of the reach of Ctrl-C, so an interrupted run has to stop it too.
  const stop = () => postgres.close().then(() => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop().then(() => process.exit(1)));
  globalThis.stopPostgres = stop;
}
