import { fileForm, fixture } from './harness/http.js';
import { useStack } from './harness/stack.js';

const stack = useStack();
const FOLDS = { foldColumn: 'fold' };
const ROW = { age: 59, sex: 2, bmi: 32.1, bp: 101, s1: 157, s2: 93.2, s3: 38, s4: 4, s5: 4.86, s6: 87 };

async function train(dataset, target: string, algorithm: string, params = {}, more = {}) {
  const job = await stack.http.tune({
    datasetId: dataset.id,
    target,
    models: [{ algorithm, params }],
    ...more,
  });
  return { job, path: `/v1/models/${job.best.modelId}` };
}

async function report(path: string) {
  const reply = await stack.http.whenMade(path);
  expect([reply.status, reply.status === 200 || reply.text]).toEqual([200, true]);
  return reply.body ?? reply.text;
}

async function expectRefusal(replying, status: number, words: string) {
  const reply = await replying;
  expect([reply.status, reply.body.detail]).toEqual([status, expect.stringContaining(words)]);
}

describe('a forest for numbers', () => {
  let dataset, job, path;
  beforeAll(async () => {
    dataset = await stack.http.upload(fixture('diabetes.csv'));
    const params = { n_estimators: 30, max_features: 3, min_samples_leaf: 5 };
    ({ job, path } = await train(dataset, 'progression', 'forest', params, { cv: FOLDS, name: 'diabetes' }));
  });

  test('keeps only its newest reports with options, and all those without', async () => {
    await stack.sql(`INSERT INTO reports ("modelId", key, status, body)
      SELECT '${job.best.modelId}', 'splits-' || md5(n::text), 'made', '{}' FROM generate_series(1, 600) n`);
    await report(`${path}/partial-dependence?feature=bp`);
    const stored = await stack.sql(`SELECT key FROM reports WHERE "modelId" = '${job.best.modelId}'`);
    const keys = stored.map(({ key }) => key);
    expect(keys.filter((key) => key.startsWith('splits-'))).toHaveLength(499);
    expect(keys).toEqual(
      expect.arrayContaining(['importance', expect.stringMatching(/^partial-dependence-/)]),
    );
  });

  test('is listed by name, and described', async () => {
    expect((await stack.http.get('/v1/models?name=diabetes')).body.items).toMatchObject([
      { id: job.best.modelId, jobId: job.id },
    ]);
    const { body } = await stack.http.get(path);
    expect(body).toMatchObject({ algorithm: 'forest', treeCount: 30, intervals: 'conformal' });
    expect(body.inputs.map(({ name }) => name)).toEqual(Object.keys(ROW));
  });

  test('answers one row, many rows and a file alike', async () => {
    const options = { interval: 0.9, explain: true };
    const [one] = (await stack.http.post(`${path}/predict`, { rows: [ROW], ...options })).body.predictions;
    const many = (await stack.http.post(`${path}/predict`, { rows: Array(300).fill(ROW), ...options })).body;
    expect(many.predictions[299]).toEqual(one);
    expect(many).toMatchObject({
      interval: { method: 'conformal' },
      explanation: { scale: 'prediction', exact: true },
    });
    const file = `note,${Object.keys(ROW)}\n=1+1,${Object.values(ROW)}\n007,${Object.values({ ...ROW, bmi: 95 })}\n`;
    const reply = await stack.http.post(`${path}/predict?keep=note&interval=0.9`, fileForm(file));
    expect(reply.text.split('\r\n').slice(0, 2)).toEqual([
      'note,prediction,low,high',
      `'=1+1,${one.prediction},${one.interval}`,
    ]);
    expect(JSON.parse(reply.headers.get('Coppice-Findings')!)).toMatchObject([
      { code: 'outside_training_range', column: 'bmi' },
    ]);
  });

  test('keeps the order of large files, also with more of them than threads', async () => {
    const rowOf = (id: number) => ({ ...ROW, bmi: 20 + (id % 17) });
    const ids = [...Array(180_000).keys()];
    const file = `id,${Object.keys(ROW)}\n${ids.map((id) => `${id},${Object.values(rowOf(id))}\n`).join('')}`;
    const { predictions } = (await stack.http.post(`${path}/predict`, { rows: ids.slice(0, 17).map(rowOf) }))
      .body;
    const want = `id,prediction\r\n${ids.map((id) => `${id},${predictions[id % 17].prediction}\r\n`).join('')}`;
    const replies = await Promise.all(
      [0, 1, 2, 3].map(() => stack.http.post(`${path}/predict?keep=id`, fileForm(file))),
    );
    expect(replies.map(({ text }) => text === want)).toEqual([true, true, true, true]);
  });

  test('refuses bad rows by name', async () => {
    const predict = (body) => stack.http.post(`${path}/predict`, body);
    await expectRefusal(predict({ rows: [{ ...ROW, bmi: undefined }] }), 422, 'bmi');
    await expectRefusal(predict({ rows: [{ ...ROW, bmi: 'tall' }] }), 422, 'tall');
    await expectRefusal(predict({ rows: [{ ...ROW, bmi: [1] }] }), 422, 'bmi');
    await expectRefusal(predict({ rows: [ROW], explian: true }), 422, 'explain');
    await expectRefusal(predict({ rows: [7] }), 422, 'rows.0');
    await expectRefusal(predict(fileForm('age\n1\n')), 422, 'sex');
  });

  test('comes back from its download with the same answers, until it is deleted', async () => {
    const { text } = await stack.http.get(`/v1/jobs/${job.id}/model`);
    const copy = `/v1/models/${(await stack.http.post('/v1/models', text)).body.id}`;
    const request = { rows: [ROW], interval: 0.8, explain: true };
    expect((await stack.http.post(`${copy}/predict`, request)).body).toEqual(
      (await stack.http.post(`${path}/predict`, request)).body,
    );
    await expectRefusal(stack.http.get(`${copy}/importance`), 409, 'datasetId');
    expect(await report(`${copy}/evaluation?datasetId=${dataset.id}`)).toMatchObject({
      measuredOn: 'dataset',
      rows: 442,
    });
    await expectRefusal(stack.http.post('/v1/models', text.replace('"left":1,', '"left":0,')), 422, 'cycle');
    expect((await stack.http.delete(copy)).status).toBe(204);
    expect((await stack.http.post(`${copy}/predict`, request)).status).toBe(404);
  });

  test('is measured only on rows that each fold held out', async () => {
    const last = (await report(`${path}/curves`)).rounds.at(-1);
    expect(last.cvScore).toBeCloseTo(job.best.cvScore, 9);
    expect(Math.abs(last.oobScore - last.cvScore)).toBeLessThan(4);
    const { metrics } = await report(`${path}/evaluation`);
    expect(Math.abs(metrics.rmse - job.best.cvScore)).toBeLessThan(1);
    expect((await report(`${path}/evaluation?datasetId=${dataset.id}`)).metrics.rmse).toBeCloseTo(
      last.trainScore,
      9,
    );
    const { features } = await report(`${path}/importance`);
    expect(
      features
        .slice(0, 2)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['bmi', 's5']);
  });

  test.each([
    'importance?',
    'evaluation?',
    'curves?',
    'contributions?',
    'partial-dependence?feature=bmi&individual=3&',
    'partial-dependence?feature=bmi&feature=sex&',
    'trees/29?',
    'trees/0/nodes/1/splits?',
  ])('has %s as CSV and as a chart', async (route) => {
    expect((await report(`${path}/${route}format=csv`)).split('\r\n').length).toBeGreaterThan(2);
    expect(await report(`${path}/${route}format=svg`)).toContain('<svg');
  });

  test('names what a report lacks', async () => {
    await expectRefusal(stack.http.get(`${path}/pruning-path`), 409, 'importance');
    await expectRefusal(stack.http.whenMade(`${path}/partial-dependence?feature=bim`), 422, 'Did you mean');
    await expectRefusal(stack.http.get(`${path}/partial-dependence?feature=bmi&at=tall`), 422, 'tall');
    await expectRefusal(stack.http.get(`${path}/trees/30`), 404, '30');
    await expectRefusal(stack.http.get(`${path}/importance?datasetId=nothing`), 404, 'nothing');
  });

  test('keeps its stored reports when its dataset goes', async () => {
    await stack.http.delete(`/v1/datasets/${dataset.id}`);
    expect((await report(`${path}/importance`)).features).toHaveLength(10);
    await expectRefusal(stack.http.get(`${path}/partial-dependence?feature=age`), 409, 'deleted');
  });
});

test('a small tree reads as questions, with every candidate split', async () => {
  const dataset = await stack.http.upload('__proto__,y\n1,4\n2,6\n3,8\n7,25\n8,27\n');
  const { path } = await train(dataset, 'y', 'tree', { max_depth: 1 }, { reports: [] });
  expect(await report(`${path}/trees/0?format=text`)).toMatch(
    /^__proto__ <= 5\? \(5 rows; missing: \w+\)\n {2}yes: 6 \(3 rows\)\n {2}no: 26 \(2 rows\)\n$/,
  );
  expect(await report(`${path}/trees/0?format=dot`)).toContain('0 -> 2 [label="no"]');
  const { items } = await report(`${path}/trees/0/nodes/0/splits`);
  expect(items.map(({ threshold, chosen }) => [threshold, chosen])).toEqual([
    [1.5, false],
    [2.5, false],
    [5, true],
    [7.5, false],
  ]);
  expect((await report(`${path}/pruning-path`)).steps).toHaveLength(2);
  expect(
    (await stack.http.post(`${path}/predict`, '{"rows":[{"__proto__":8}],"explain":true}')).text,
  ).toContain('"contributions":{"__proto__":12}');
});

test('intervals are fitted on first request, cover new rows, and widen with the noise', async () => {
  const rows = Array.from({ length: 4000 }, (_, row) => {
    const x = (row * 0.618034) % 1;
    return { x, y: 10 * x + (0.2 + 3 * x) * ((((row * row * 0.414214) % 1) - 0.5) * 2) };
  });
  const dataset = await stack.http.upload(
    `x,y\n${rows
      .slice(0, 2000)
      .map(({ x, y }) => `${x},${y}\n`)
      .join('')}`,
  );
  const { path } = await train(dataset, 'y', 'boosting', { max_depth: 2 }, { reports: [] });
  const fresh = rows.slice(2000);
  const { predictions } = (await stack.http.post(`${path}/predict`, { rows: fresh, interval: 0.9 })).body;
  const answers = fresh.map((row, at) => ({
    ...row,
    low: predictions[at].interval[0],
    high: predictions[at].interval[1],
  }));
  const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
  const [calm, noisy] = [answers.filter(({ x }) => x < 0.3), answers.filter(({ x }) => x > 0.7)];
  for (const part of [calm, noisy])
    expect(mean(part.map(({ y, low, high }) => +(low <= y && y <= high)))).toBeCloseTo(0.9, 1);
  expect(mean(calm.map(({ low, high }) => high - low))).toBeLessThan(
    0.4 * mean(noisy.map(({ low, high }) => high - low)),
  );
});

test("an automatic blend of classes has every report, in the user's columns", async () => {
  const dataset = await stack.http.upload(fixture('breast_cancer.csv'));
  const request = {
    datasetId: dataset.id,
    target: 'diagnosis',
    exclude: ['fold'],
    cv: { folds: 2 },
    search: { maxTrials: 3 },
    reports: [],
  };
  const path = `/v1/models/${(await stack.http.tune(request)).best.modelId}`;
  const { inputs, reports } = (await stack.http.get(path)).body;
  for (const name of ['importance', 'contributions']) {
    expect((await report(`${path}/${name}`)).features.map(({ name }) => name).sort()).toEqual(
      inputs.map(({ name }) => name).sort(),
    );
  }
  const { confusion, metrics } = await report(`${path}/evaluation`);
  expect(confusion.flat().reduce((a, b) => a + b)).toBe(569);
  expect(metrics.roc_auc).toBeGreaterThan(0.97);
  expect(await report(`${path}/evaluation?format=csv&table=roc`)).toContain(
    'class,falsePositiveRate,truePositiveRate',
  );
  expect((await stack.http.whenMade(`${path}/curves`)).status).toBe(reports.includes('curves') ? 200 : 409);
});
