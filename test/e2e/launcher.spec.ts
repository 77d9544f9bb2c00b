import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findHolder } from '../../apps/cli/src/launcher/folder-lock.js';
import { fixture, Http } from './harness/http.js';
import { coppice, type Program, scratchFolder, type Variables } from './harness/processes.js';
import { query } from './harness/servers.js';
import { until } from './harness/until.js';

const scratch = scratchFolder();
/** Longer than the path of a socket may be. */
const folder = join(scratch, `data ${'x'.repeat(100)}`);
const started: Program[] = [];

function run(args: string[], variables: Variables = {}) {
  started.push(coppice(args, { PORT: '0', COPPICE_DATA_DIR: folder, COPPICE_THREADS: '1', ...variables }));
  return started.at(-1)!;
}

async function serve(variables?: Variables) {
  const launcher = run(['serve'], variables);
  const [, url] = await launcher.printed(/Dashboard +(http:\S+)\//);
  return { launcher, http: new Http(url), children: childrenOf(launcher) };
}

function processes() {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , ...args]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: args.join(' '),
    }));
}

function childrenOf({ child }: Program) {
  const children = processes().filter(({ parent }) => parent === child.pid);
  const pidOf = (pattern: RegExp) => children.find(({ command }) => pattern.test(command))!.pid;
  return { worker: pidOf(/worker\/src\/main\.js/), postgres: pidOf(/postgres -D/) };
}

const isAlive = (id: number) => processes().some(({ pid }) => pid === id);

afterAll(async () => {
  await Promise.all(started.map((program) => program.stop()));
  rmSync(scratch, { recursive: true });
});

describe('one data folder through its life', () => {
  let service: Awaited<ReturnType<typeof serve>>;
  let dataset: any;
  const rows = async ({ http } = service) =>
    (await http.get(`/v1/datasets/${dataset.id}/rows?limit=1000`)).body.items;

  beforeAll(async () => {
    service = await serve();
    dataset = await service.http.upload(fixture('diabetes.csv'));
  });

  test('its Postgres is durable, and wants the password that only its owner can read', async () => {
    const url = new URL((await findHolder(folder))!.databaseUrl!);
    const safe = `SELECT FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit', 'full_page_writes') AND setting = 'on'`;
    expect(await query(url.href, safe)).toHaveLength(3);
    url.password = 'wrong';
    await expect(query(url.href, 'SELECT')).rejects.toThrow('password authentication failed');
    expect(['postgres', 'run'].map((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([0, 0]);
  });

  test('a second start is refused, and told where the first is', async () => {
    const second = run(['serve']);
    expect(await second.exited).toBe(1);
    expect(second.stderr).toMatch(/already running/);
    expect(second.stderr).toContain(service.http.url);
    expect(await rows()).toHaveLength(442);
  });

  test('a killed worker and a killed Postgres come back', async () => {
    process.kill(service.children.worker, 'SIGKILL');
    process.kill(service.children.postgres, 'SIGKILL');
    await until(() => childrenOf(service.launcher).postgres !== service.children.postgres);
    await until(async () => (await rows()).length === 442);
    service.children = await until(() => childrenOf(service.launcher));
  });

  test('after kill -9 the worker leaves, and the next start replaces the Postgres', async () => {
    const { postgres, worker } = service.children;
    await service.launcher.stop('SIGKILL');
    await until(() => !isAlive(worker));
    expect(isAlive(postgres)).toBe(true);
    service = await serve();
    expect(isAlive(postgres)).toBe(false);
    expect(await rows()).toHaveLength(442);
  });

  test('a backup taken while it runs restores into a new folder, and only there', async () => {
    const file = join(scratch, 'coppice.backup');
    const elsewhere = { COPPICE_DATA_DIR: join(scratch, 'restored') };
    const request = {
      datasetId: dataset.id,
      target: 'progression',
      models: [{ algorithm: 'tree', params: {} }],
    };
    const finished = await service.http.tune(request);
    // With the worker frozen, the backup holds an open job.
    process.kill(service.children.worker, 'SIGSTOP');
    const open = await service.http.launch(request);
    const backedUp = await run(['backup', file]).exited;
    process.kill(service.children.worker, 'SIGCONT');
    expect(backedUp).toBe(0);
    expect(statSync(file).mode & 0o077).toBe(0);
    const overwriting = run(['restore', file]);
    expect(await overwriting.exited).toBe(1);
    expect(overwriting.stderr).toMatch(/has used this database/);

    expect(await run(['restore', file], elsewhere).exited).toBe(0);
    const restored = await serve(elsewhere);
    expect(await rows(restored)).toEqual(await rows());
    const model = `/v1/jobs/${finished.id}/model`;
    expect((await restored.http.get(model)).body).toEqual((await service.http.get(model)).body);
    expect((await restored.http.ended(open)).best.cvScore).toBe(finished.best.cvScore);
    expect(await restored.launcher.stop('SIGTERM')).toBe(0);
    expect(Object.values(restored.children).filter(isAlive)).toEqual([]);
  });

  test('Ctrl-C leaves no process', async () => {
    expect(await service.launcher.stop('SIGINT')).toBe(0);
    expect(Object.values(service.children).filter(isAlive)).toEqual([]);
  });

  test('a stale process id that now belongs to another program is left alone', async () => {
    writeFileSync(join(folder, 'postgres', 'postmaster.pid'), `${process.pid}\n`);
    const listing = run(['keys', 'list']);
    expect(await listing.exited).toBe(0);
    expect(readFileSync(join(folder, 'postgres.log'), 'utf8')).toMatch(/is shut down\s*$/);
  });
});

test('a cluster whose programs are gone says which version it needs', async () => {
  const old = join(scratch, 'old');
  mkdirSync(join(old, 'postgres'), { recursive: true });
  writeFileSync(join(old, 'postgres', 'PG_VERSION'), '14\n');
  const launcher = run(['serve'], { COPPICE_DATA_DIR: old, COPPICE_POSTGRES_BIN: scratch });
  expect(await launcher.exited).toBe(1);
  expect(launcher.stderr).toMatch(/programs of Postgres 14/);
});

test('a wrong setting stops the start with one line', async () => {
  const launcher = run(['serve'], { PORT: 'eighty' });
  expect(await launcher.exited).toBe(1);
  expect(launcher.stderr).toBe('PORT must be a whole number from 0 to 65535.\n');
});
