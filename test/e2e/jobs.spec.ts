import { fixture } from './harness/http.js';
import { boosting, ENDLESS, heldTasks, noisyTable, trialsOf, whenJob } from './harness/searches.js';
import { useStack } from './harness/stack.js';
import { until } from './harness/until.js';

const stack = useStack({ variables: { COPPICE_LOCK_MS: '2000' } });
const get = async (path: string) => (await stack.http.whenMade(path)).body;
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
let diabetes: any;
let noisy: any;

const trees = (params: object, more = {}) => ({
  datasetId: diabetes.id,
  target: 'progression',
  cv: { foldColumn: 'fold' },
  models: [{ algorithm: 'tree', params }],
  ...more,
});

beforeAll(async () => {
  diabetes = await stack.http.upload(fixture('diabetes.csv'));
  noisy = await stack.http.upload(noisyTable());
});

describe('a grid', () => {
  const grid = { max_depth: [1, 2, 3, 6], min_samples_leaf: [5, 20] };
  let job: any;
  let bare: any;
  beforeAll(async () => {
    job = await stack.http.tune(trees(grid, { name: 'sugar' }));
    bare = await stack.http.tune(trees(grid, { reports: [] }));
  });

  it('ranks its trials in pages, and names the best', async () => {
    const first = await get(`/v1/jobs/${job.id}/trials?limit=5`);
    const second = await get(`/v1/jobs/${job.id}/trials?limit=5&cursor=${first.nextCursor}`);
    const scores = [...first.items, ...second.items].map(({ cvScore }) => cvScore);
    expect([scores.length, second.nextCursor]).toEqual([8, null]);
    expect(scores).toEqual(scores.toSorted((a, b) => a - b));
    const [best] = first.items;
    expect(best.cvScore).toBeCloseTo(mean(best.foldScores), 10);
    expect(job).toMatchObject({
      progress: { fraction: 1, trialsDone: 8, trialsTotal: 8 },
      best: { trialId: best.id, params: best.params, cvScore: best.cvScore, modelId: expect.any(String) },
      baselines: [{ algorithm: 'constant' }, { algorithm: 'linear' }],
      tunedParams: ['max_depth', 'min_samples_leaf'],
    });
    expect((await get('/v1/jobs?name=sugar')).items).toEqual([job]);
  });

  it.each(['comparison', 'validation-curve?param=max_depth', 'pruning-path', 'estimate'])(
    'makes the same %s on first request as with the job',
    async (report) => {
      const withJob = await stack.http.get(`/v1/jobs/${job.id}/${report}`);
      expect(withJob.status).toBe(200);
      expect(await get(`/v1/jobs/${bare.id}/${report}`)).toEqual(withJob.body);
    },
  );

  it('serves a report as CSV and as a chart', async () => {
    const path = `/v1/jobs/${job.id}/validation-curve?param=max_depth&format=`;
    expect((await stack.http.get(`${path}csv`)).text).toMatch(
      /^value,trialId,trainScore,cvScore,cvStd\r\n1,/,
    );
    expect((await stack.http.get(`${path}svg`)).text).toMatch(/<svg[^]*max_depth/);
    expect((await get(`/v1/jobs/${job.id}/validation-curve?param=max_dept`)).detail).toMatch(/"max_depth"/);
  });

  it("gives out-of-fold predictions that have the best trial's fold scores", async () => {
    const [header, ...lines] = (await stack.http.whenMade(`/v1/jobs/${job.id}/predictions`)).text
      .trim()
      .split('\r\n');
    const rows = lines.map((line) => line.split(',').map(Number));
    expect([header, rows.length, rows[0].slice(0, 3)]).toEqual([
      'row,fold,actual,prediction',
      442,
      [1, 4, 151],
    ]);
    const errors = rows
      .filter((row) => row[1] === 0)
      .map(([, , actual, predicted]) => (actual - predicted) ** 2);
    expect(Math.sqrt(mean(errors))).toBeCloseTo((await trialsOf(stack.http, job))[0].foldScores[0], 9);
  });

  it('fits one model for any trial', async () => {
    const fit = (trial: string) => stack.http.post(`/v1/jobs/${job.id}/trials/${trial}/model`);
    const worst = (await trialsOf(stack.http, job)).at(-1);
    const [one, again] = await Promise.all([fit(worst.id), fit(worst.id)]);
    expect([one.status, again.body.id]).toEqual([201, one.body.id]);
    expect(one.body.id).not.toBe(job.best.modelId);
    expect((await fit(job.best.trialId)).body.id).toBe(job.best.modelId);
    expect((await fit('99')).status).toBe(404);
  });
});

it('refuses a bad request by its field, also one planned on a thread', async () => {
  const refusal = async (request: object) => (await stack.http.post('/v1/jobs', request)).body;
  expect(await refusal(trees({}, { datasetId: 'none' }))).toMatchObject({
    status: 404,
    errors: [{ pointer: '/datasetId' }],
  });
  expect((await refusal(trees({}, { serach: {} }))).detail).toMatch(/"search"/);
  expect(await refusal(trees({}, { cv: { folds: 1000 } }))).toMatchObject({
    status: 422,
    errors: [{ pointer: '/cv/folds' }],
  });
});

it('makes one job of concurrent retries', async () => {
  const post = () =>
    stack.http.post('/v1/jobs', trees({}, { name: 'once', reports: [] }), { 'Idempotency-Key': 'once' });
  const replies = await Promise.all(Array.from({ length: 6 }, post));
  const { items } = await get('/v1/jobs?name=once');
  expect(replies.map(({ headers }) => headers.get('Location'))).toEqual(
    Array(6).fill(`/v1/jobs/${items[0].id}`),
  );
  expect(items).toHaveLength(1);
});

it('streams each trial once, also across a reconnection', async () => {
  const job = await stack.http.launch(
    boosting(noisy, { learning_rate: [0.05, 0.1, 0.2], max_depth: [2, 3] }),
  );
  const read = async (lastId = '') => {
    const { text } = await stack.http.get(`/v1/jobs/${job.id}/events`, { 'Last-Event-ID': lastId });
    return [...text.matchAll(/id: (.*)\nevent: (.*)\ndata: (.*)\n\n/g)].map(([, id, name, data]) => ({
      id,
      name,
      data: JSON.parse(data),
    }));
  };
  const trialsIn = (events: any[]) => events.filter(({ name }) => name === 'trial');
  const live = await read();
  expect(
    trialsIn(live)
      .map(({ data }) => data.id)
      .sort(),
  ).toEqual(['0', '1', '2', '3', '4', '5']);
  expect(live.at(-1)).toMatchObject({ name: 'end', data: { status: 'succeeded' } });
  expect(trialsIn(await read(trialsIn(live)[1].id))).toEqual(trialsIn(live).slice(2));
  expect(await read(live.at(-1)!.id)).toEqual([]);
});

it('runs a small job beside a large one, and frees the cores on cancelling', async () => {
  const models = [ENDLESS, { n_estimators: 3 }].map((params) => ({ algorithm: 'boosting', params }));
  const large = await stack.http.launch(boosting(noisy, {}, { models }));
  await until(
    async () => (await heldTasks(stack.http)).filter(({ jobId }) => jobId === large.id).length >= 2,
  );
  await stack.http.tune(trees({ max_depth: [2, 3] }));
  // Not one of the large job's fits has ended to make room.
  expect((await trialsOf(stack.http, large)).find(({ id }) => id === '0').foldScores).toEqual([
    null,
    null,
    null,
  ]);
  expect((await stack.http.delete(`/v1/datasets/${noisy.id}`)).status).toBe(409);
  expect((await get(`/v1/jobs/${large.id}?wait=0.05`)).status).toBe('running');

  expect((await stack.http.post(`/v1/jobs/${large.id}/cancel`)).body.status).toBe('cancelled');
  await until(async () => (await heldTasks(stack.http)).length === 0, 10);
  expect((await trialsOf(stack.http, large)).at(-1)).toMatchObject({ status: 'cancelled', cvScore: null });
});

it('keeps the finished trials of a cancelled job, which can still get a model', async () => {
  const models = [{ n_estimators: 3 }, ENDLESS].map((params, at) => ({
    algorithm: 'boosting',
    params: { ...params, max_depth: 5 + at },
  }));
  const job = await stack.http.launch(boosting(noisy, {}, { models, search: { timeLimitSeconds: 1000 } }));
  await whenJob(stack.http, job, ({ progress }) => progress.trialsDone === 1);
  await stack.http.post(`/v1/jobs/${job.id}/cancel`);
  expect((await trialsOf(stack.http, job)).map(({ status }) => status)).toEqual(['succeeded', 'cancelled']);
  expect((await stack.http.post(`/v1/jobs/${job.id}/trials/0/model`)).status).toBe(201);
});

it('answers with a baseline when no trial ends within the time limit', async () => {
  const job = await stack.http.tune(boosting(noisy, ENDLESS, { search: { timeLimitSeconds: 0.5 } }));
  expect(job.best.algorithm).toBe('constant');
  expect(job.findings.map(({ code }) => code)).toContain('no_trial_in_time');
});

it('compares a trial that is also a baseline once', async () => {
  const models = [{ algorithm: 'linear' }, { algorithm: 'tree', params: { max_depth: 2 } }];
  const job = await stack.http.tune(trees({}, { models }));
  const { items } = await get(`/v1/jobs/${job.id}/comparison`);
  expect(items.filter(({ algorithm }) => algorithm === 'linear')).toMatchObject([
    { baseline: true, trialId: expect.any(String) },
  ]);
  expect(items).toHaveLength(3);
});

it("gives a blend's model the members that its job names", async () => {
  const models = [{ algorithm: 'linear' }, { algorithm: 'boosting', params: { max_depth: 2 } }];
  const { best } = await stack.http.tune(trees({}, { models, search: { ensemble: true }, reports: [] }));
  const { members } = await get(`/v1/models/${best.modelId}`);
  expect(best.members).toHaveLength(2);
  for (const { algorithm, weight } of best.members) {
    const folds = members.filter((member) => member.algorithm === algorithm);
    expect(mean(folds.map((member) => member.weight)) * folds.length).toBeCloseTo(weight, 10);
  }
});

it('blends fold models, and leaves nothing behind but the model', async () => {
  const dataset = await stack.http.upload(noisyTable(500));
  const request = boosting(
    dataset,
    { max_depth: [2, 6], splitter: ['best', 'random'] },
    { search: { ensemble: true } },
  );
  const job = await stack.http.tune(request);
  expect(job.best.cvScore).toBeLessThanOrEqual((await trialsOf(stack.http, job))[0].cvScore);
  expect((await get(`/v1/jobs/${job.id}/comparison`)).items[0].cvScore).toBe(job.best.cvScore);
  expect((await stack.http.whenMade(`/v1/jobs/${job.id}/predictions`)).text.trim().split('\n')).toHaveLength(
    501,
  );
  const count = async (from: string) =>
    Number((await stack.sql(`SELECT count(*) FROM ${from} WHERE "jobId" = $1`, [job.id]))[0].count);
  await until(async () => (await count('scratch')) + (await count('tasks')) === 0);

  await stack.http.delete(`/v1/datasets/${dataset.id}`);
  expect((await get(`/v1/jobs/${job.id}/estimate`)).detail).toMatch(/dataset has since been deleted/);
  expect((await stack.http.delete(`/v1/jobs/${job.id}`)).status).toBe(204);
  expect([await count('trials'), await count('blobs'), await count('models')]).toEqual([0, 0, 1]);
});

it('lists each parameter with its type and default', async () => {
  const forest = (await get('/v1/algorithms')).items.find(({ name }) => name === 'forest');
  expect(forest.params.find(({ name }) => name === 'max_depth')).toMatchObject({
    type: 'an integer from 1, or null',
    default: null,
  });
  expect(forest.params.find(({ name }) => name === 'max_features').defaults).toEqual({
    classification: 'sqrt',
    regression: null,
  });
});
