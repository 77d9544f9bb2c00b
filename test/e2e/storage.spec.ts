import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { BlobStore, MissingBlobError } from '#platform/blobs/blob-store.js';
import { CHUNK_BYTES } from '#platform/blobs/chunks.js';
import { migrate } from '#platform/database/migrate.js';
import { Notifications, notify } from '#platform/database/notifications.js';
import { isOutage } from '#platform/database/outage.js';
import { Pool } from '#platform/database/pool.js';
import { selectBytes } from '#platform/database/select-bytes.js';
import { createDatabase, query } from './harness/servers.js';
import { until } from './harness/until.js';

let url: string;
let pool: Pool;
let blobs: BlobStore;

beforeAll(async () => {
  url = await createDatabase();
  pool = new Pool(url, 4);
  blobs = new BlobStore(pool);
  await Promise.all([migrate(pool), migrate(pool), migrate(pool)]);
});
afterAll(() => pool.end());

describe('migrations', () => {
  const CATALOG = `
    SELECT concat_ws(' ', table_name, column_name, udt_name, datetime_precision, is_nullable, column_default) AS line
      FROM information_schema.columns WHERE table_schema = 'public'
    UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    ORDER BY 1`;
  const catalogOf = async (database: string) =>
    (await query(database, CATALOG)).filter(({ line }) => !line.includes('_prisma_migrations'));

  test('give the tables that the Prisma schema describes', async () => {
    const described = await createDatabase();
    await query(described, execFileSync(process.execPath, ['scripts/schema-sql.mjs'], { encoding: 'utf8' }));
    expect(await catalogOf(url)).toEqual(await catalogOf(described));
  });

  test('refuse a database that a later version has changed', async () => {
    await pool.query(`INSERT INTO _prisma_migrations VALUES ('later', '', now(), '9999_later')`);
    await expect(migrate(pool)).rejects.toThrow(/Another version of Coppice.*9999_later/);
  });
});

describe('selectBytes', () => {
  test('tells empty from null, and returns any number of rows', async () => {
    expect(await selectBytes(pool, `VALUES ('\\x00ff'::bytea, NULL::bytea), ('', 'a')`)).toEqual([
      [Buffer.of(0, 255), null],
      [Buffer.of(), Buffer.from('a')],
    ]);
    expect(await selectBytes(pool, 'SELECT 1 WHERE false')).toEqual([]);
  });

  test('reports a connection that ends part way as an outage, and goes on with another', async () => {
    const ending = `SELECT repeat('x', 100000), CASE WHEN n = 20 THEN pg_terminate_backend(pg_backend_pid()) END
      FROM generate_series(1, 40) AS n`;
    expect(await selectBytes(pool, ending).catch(isOutage)).toBe(true);
    expect(await selectBytes(pool, `SELECT 'a'::bytea`)).toEqual([[Buffer.from('a')]]);
  });
});

describe('blobs', () => {
  const count = async () => (await pool.query('SELECT FROM blobs')).rowCount;

  test.each([0, 1, CHUNK_BYTES, 2 * CHUNK_BYTES + 7])('%i bytes come back as they went', async (size) => {
    const bytes = randomBytes(size);
    const { id } = await blobs.write([bytes.subarray(0, 5), bytes.subarray(5)]);
    const streamed = [];
    for await (const part of blobs.stream(id)) streamed.push(part);
    expect(bytes.equals(Buffer.concat(streamed))).toBe(true);
    expect(bytes.equals(await blobs.read(id))).toBe(true);
  });

  test('any range can be read, across the ends of chunks', async () => {
    const bytes = randomBytes(2 * CHUNK_BYTES + 2);
    const { id } = await blobs.write(bytes);
    const nearAnEnd = fc
      .tuple(fc.nat(2), fc.nat(4))
      .map(([n, step]) => Math.max(0, n * CHUNK_BYTES + step - 2));
    const readsBack = fc.asyncProperty(nearAnEnd, nearAnEnd, async (a, b) => {
      const [start, end] = [Math.min(a, b), Math.max(a, b)];
      return bytes.subarray(start, end).equals(await blobs.read(id, start, end));
    });
    await fc.assert(readsBack, { seed: 1, numRuns: 25 });
  });

  test('a source that fails leaves nothing', async () => {
    const before = await count();
    function* failing() {
      yield randomBytes(2 * CHUNK_BYTES);
      throw new Error('The upload broke off.');
    }
    await expect(blobs.write(failing())).rejects.toThrow('broke off');
    expect(await count()).toBe(before);
  });

  test('the sweep takes only pending blobs that have lain untouched', async () => {
    const { id } = await blobs.write(randomBytes(10));
    await blobs.sweep(3600);
    expect(await blobs.size(id)).toBe(10);
    await pool.query(`UPDATE blobs SET "touchedAt" = now() - interval '2 hours'`);
    await blobs.sweep(3600);
    await expect(blobs.read(id)).rejects.toThrow(MissingBlobError);
  });
});

test('notifications reach their topic, and a lost connection is announced and mended', async () => {
  const notifications = await Notifications.open(url);
  const heard: unknown[] = [];
  notifications.subscribe('job:1', (payload) => heard.push(payload));
  await notify(pool, 'job:2', 'other');
  await notify(pool, 'job:1', 'two words');
  await until(() => heard.length === 1);
  await pool.query(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'`,
  );
  await until(() => heard.length === 2);
  await notify(pool, 'job:1');
  await until(() => heard.length === 3);
  await notifications.close();
  expect(heard).toEqual(['two words', undefined, '']);
});
