import { Redis } from 'ioredis';
import { boosting, ENDLESS, heldTasks, noisyTable, trialsOf, whenJob } from './harness/searches.js';
import { ON_REDIS, useStack } from './harness/stack.js';
import { until } from './harness/until.js';

const LOCK_MS = 1200;
const stack = useStack({
  ownPostgres: true,
  variables: { COPPICE_LOCK_MS: String(LOCK_MS), COPPICE_THREADS: '1' },
});
const GRID = {
  n_estimators: 400,
  subsample: 0.8,
  learning_rate: [0.03, 0.06, 0.1, 0.2],
  max_leaf_nodes: [8, 16, 31],
};
let dataset: any;
let undisturbed: any;

const living = () => stack.workers.filter(({ running }) => running);
const killWorkers = () => Promise.all(living().map((worker) => worker.stop('SIGKILL')));

/** All of a job that must not depend on what befell it. */
async function resultOf(launched: any) {
  const job = await until(() => stack.http.ended(launched), 100);
  const trials = (await trialsOf(stack.http, job)).map((trial) => ({ ...trial, fitSeconds: 0 }));
  const [model] = await stack.sql(
    `SELECT count(DISTINCT models.id)::int AS count, md5(string_agg(bytes, '' ORDER BY index)) AS digest
     FROM models JOIN blob_chunks USING ("blobId") WHERE "jobId" = $1`,
    [job.id],
  );
  return { status: job.status, progress: job.progress, estimate: job.estimate, trials, model };
}

const launch = () => stack.http.launch(boosting(dataset, GRID, { reports: ['estimate'] }));

/** Lets the fault strike once a trial has finished. The job must then end as if nothing had happened. */
async function survives(fault: (job: any) => Promise<unknown>) {
  const job = await launch();
  await whenJob(stack.http, job, ({ progress }) => progress.trialsDone > 0);
  const before = await trialsOf(stack.http, job);
  expect(before.map(({ status }) => status)).toContain('running');
  await fault(job);
  expect(await resultOf(job)).toEqual(undisturbed);
  // Equal seconds show that these were kept, and not fitted again.
  expect(await trialsOf(stack.http, job)).toEqual(
    expect.arrayContaining(before.filter(({ status }) => status === 'succeeded')),
  );
}

beforeAll(async () => {
  dataset = await stack.http.upload(noisyTable());
  undisturbed = await resultOf(await launch());
  expect(undisturbed).toMatchObject({
    status: 'succeeded',
    progress: { trialsDone: 12 },
    model: { count: 1 },
  });
});

afterEach(async () => {
  await Promise.all(
    living()
      .slice(1)
      .map((worker) => worker.stop()),
  );
  if (living().length === 0) await stack.startWorker();
});

it('gives the same trials and model on three workers, two of which join mid-job', async () => {
  await survives(async (job) => {
    // The first is held still, so that there is work left however long the others take to start.
    const [first] = living();
    first.signal('SIGSTOP');
    const joined = await Promise.all([stack.startWorker(), stack.startWorker()]).finally(() =>
      first.signal('SIGCONT'),
    );
    await until(() =>
      joined.some(({ logs }) => logs.some(({ msg, jobId }) => msg === 'Task done' && jobId === job.id)),
    );
    await until(async () => (await stack.http.get('/v1/workers')).body.items.length === 3);
  });
});

it('survives a killed worker, and says meanwhile that there is none', async () => {
  await survives(async (job) => {
    await killWorkers();
    await whenJob(stack.http, job, ({ findings }) => findings.some(({ code }) => code === 'no_worker'));
    await stack.startWorker();
  });
});

it('survives a killed API', async () => {
  await survives(() => stack.api.stop('SIGKILL').then(() => stack.startApi()));
});

it('survives the loss of everything at once', async () => {
  await survives(async () => {
    await Promise.all([
      killWorkers(),
      stack.api.stop('SIGKILL'),
      stack.postgres!.stop('SIGQUIT'),
      stack.redis?.stop(),
    ]);
    await Promise.all([stack.postgres!.start(), stack.redis?.start()]);
    await Promise.all([stack.startApi(), stack.startWorker()]);
  });
});

it('survives a crash of Postgres, and answers 503 meanwhile', async () => {
  await survives(async (job) => {
    await stack.postgres!.stop('SIGQUIT');
    const replies = [
      await stack.http.get(`/v1/jobs/${job.id}`),
      await stack.http.post('/v1/jobs', boosting(dataset, {})),
    ];
    await stack.postgres!.start();
    expect(replies.map(({ status }) => status)).toEqual([503, 503]);
  });
});

it('survives the loss of every queued message', async () => {
  await survives(async () => {
    if (!ON_REDIS) return stack.sql('DELETE FROM bullmq.job');
    const redis = new Redis(stack.redis!.url);
    return redis.flushall().finally(() => redis.disconnect());
  });
});

if (ON_REDIS) {
  it('survives a restart of Redis', async () => {
    await survives(() => stack.redis!.stop().then(() => stack.redis!.start()));
  });
}

it('counts nothing twice when a frozen worker wakes after another has done its tasks', async () => {
  await survives(async (job) => {
    const [frozen] = living();
    frozen.signal('SIGSTOP');
    await stack.startWorker();
    await stack.http.ended(job).finally(() => frozen.signal('SIGCONT'));
    await until(async () => (await stack.http.get('/v1/workers')).body.items.length === 2);
    await until(async () => (await heldTasks(stack.http)).length === 0);
  });
});

it('hands its tasks back on SIGTERM, without counting the attempt', async () => {
  await survives(async (job) => {
    expect(await living()[0].stop('SIGTERM')).toBe(0);
    expect((await stack.http.get('/v1/workers')).body.items).toEqual([]);
    expect(await stack.sql('SELECT DISTINCT attempts FROM tasks WHERE "jobId" = $1', [job.id])).toEqual([
      { attempts: 0 },
    ]);
    await stack.startWorker();
  });
});

it('fails only the trial whose task keeps killing its worker', async () => {
  const lines = noisyTable().split('\n');
  const oneFold = await stack.http.upload(
    lines.map((line, row) => `${line},${row === 0 ? 'fold' : -(row % 2)}`).join('\n'),
  );
  const models = [
    { algorithm: 'boosting', params: ENDLESS },
    { algorithm: 'tree', params: { max_depth: 2 } },
  ];
  const job = await stack.http.launch(boosting(oneFold, {}, { models, cv: { foldColumn: 'fold' } }));
  for (let attempt = 1; attempt <= 4; attempt++) {
    await until(
      async () =>
        (await stack.sql(`SELECT FROM tasks WHERE queue = 'fit' AND attempts = $1`, [attempt])).length > 0,
    );
    await killWorkers();
    await stack.startWorker();
  }
  expect(await stack.http.ended(job)).toMatchObject({ status: 'succeeded', best: { algorithm: 'tree' } });
  expect((await trialsOf(stack.http, job))[1]).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(/worker died/),
  });
});

it('leaves no task, queue entry or scratch data behind', async () => {
  const redis = ON_REDIS ? new Redis(stack.redis!.url) : undefined;
  const messages = async () => (redis ? redis.keys('bull:*fit:*_*') : stack.sql('SELECT FROM bullmq.job'));
  await until(async () => (await messages()).length === 0).finally(() => redis?.disconnect());
  await until(
    async () => (await stack.sql('SELECT 1 FROM tasks UNION ALL SELECT 1 FROM scratch')).length === 0,
  );
  expect((await stack.http.get('/v1/jobs?status=running')).body.items).toEqual([]);
});
