// Measures the service around the fits: `tasks` a second, and `memory` over 1,000 jobs. It starts a
// service of its own, whose queues are on Redis if REDIS_URL is set.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startService } from '../../../dist/apps/cli/src/launcher/start-service.js';
import { Settings } from '../../../dist/libs/platform/src/settings/settings.js';

const TASK_RUN = { jobs: 4, seconds: 10 };
const MEMORY_RUN = { jobs: 1000, every: 200 };

const folder = mkdtempSync(join(tmpdir(), 'coppice-bench-'));
chmodSync(folder, 0o711);
const own = { PORT: '0', DATABASE_URL: '', COPPICE_DATA_DIR: folder, COPPICE_LOG_LEVEL: 'warn' };
const service = await startService(new Settings({ ...process.env, ...own }), { temporary: true });

async function call(path, body) {
  const reply = await globalThis.fetch(`${service.url}/v1${path}`, body && { method: 'POST', body });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

const table = readFileSync(new URL('../../fixtures/diabetes.csv', import.meta.url));
const { id: datasetId } = await call('/datasets', table);

async function tune(request) {
  let job = await call('/jobs', JSON.stringify({ datasetId, target: 'progression', ...request }));
  while (job.endedAt === null) job = await call(`/jobs/${job.id}?wait=60`);
  if (job.status !== 'succeeded') throw new Error(job.error);
  return job;
}

/** Under a time limit each random trial is a task of its own, and a stump on one column costs next to nothing. */
async function tasks() {
  const request = {
    cv: { folds: 2 },
    reports: [],
    features: ['bmi'],
    models: [{ algorithm: 'tree', params: { max_depth: 1, ccp_alpha: { min: 0, max: 1 } } }],
  };
  for (const count of [1, TASK_RUN.jobs]) {
    const search = { strategy: 'random', timeLimitSeconds: TASK_RUN.seconds };
    const jobs = await Promise.all(Array.from({ length: count }, () => tune({ ...request, search })));
    const done = jobs.reduce((sum, { progress }) => sum + progress.trialsDone, 0);
    console.log(`${count} at a time: ${Math.round(done / TASK_RUN.seconds)} tasks a second`);
  }
}

/** Each job has another seed, so that none finds its table prepared. */
async function memory() {
  const [{ pid }] = (await call('/workers')).items;
  const megabytes = (id) => Math.round(execFileSync('ps', ['-o', 'rss=', '-p', id]) / 1024);
  const models = [
    { algorithm: 'tree', params: { max_depth: [2, 4] } },
    { algorithm: 'boosting', params: { n_estimators: 10 } },
  ];
  for (let seed = 1; seed <= MEMORY_RUN.jobs; seed++) {
    await tune({ models, seed, reports: ['baselines', 'estimate'], cv: { folds: 3 } });
    if (seed % MEMORY_RUN.every > 0) continue;
    console.log(`after ${seed} jobs: API ${megabytes(process.pid)} MB, worker ${megabytes(pid)} MB`);
  }
}

const asked = process.argv.slice(2);
try {
  for (const measure of [tasks, memory])
    if (asked.length === 0 || asked.includes(measure.name)) await measure();
} finally {
  await service.close();
  rmSync(folder, { recursive: true });
}
