import { gzipSync } from 'node:zlib';
import request from 'supertest';
import { fileForm, fixture } from './harness/http.js';
import { ON_REDIS, useStack } from './harness/stack.js';
import { until } from './harness/until.js';

const stack = useStack({ ownPostgres: true, variables: { COPPICE_LOG_LEVEL: 'info' } });
const TABLE = 'a,b\n1,2\n3,4\n';
let jobRequest: object;

const statusOf = async (path: string) => (await stack.http.get(path)).status;

beforeAll(async () => {
  const { id } = await stack.http.upload(fixture('diabetes.csv'));
  const models = [{ algorithm: 'tree', params: { max_depth: 2 } }];
  jobRequest = { datasetId: id, target: 'progression', models, reports: [] };
});

describe('a bad request gets a problem document', () => {
  test('that names the field, the nearest name and the request', async () => {
    const { status, headers, body } = await stack.http.post('/v1/jobs', { ...jobRequest, metrik: 'mae' });
    expect([status, headers.get('Content-Type')]).toEqual([422, 'application/problem+json; charset=utf-8']);
    expect(body).toMatchObject({
      status: 422,
      errors: [{ pointer: '/metrik', detail: expect.stringContaining('Did you mean "metric"?') }],
      requestId: headers.get('X-Request-Id'),
    });
  });

  test.each([
    ['broken JSON', 'POST', '/v1/jobs', '{"target": ', 400, /not valid JSON/],
    ['an oversized body', 'POST', '/v1/jobs', ' '.repeat(2 ** 20 + 1), 413, /limit of 1 MB/],
    ['an unknown route', 'GET', '/v1/dataset', undefined, 404, /\/v1\/dataset/],
    ['an unknown parameter', 'GET', '/v1/datasets?limt=1', undefined, 422, /"limit"/],
    ['a NUL in an id', 'GET', '/v1/datasets/%00', undefined, 422, /U\+0000/],
    ['a broken escape', 'GET', '/v1/datasets/%ff', undefined, 400, /decode/],
  ])('for %s', async (_, method, path, body, status, detail) => {
    const reply = await stack.http.send(method, path, body);
    expect(reply.body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });

  test('for a small body that inflates past the limit', async () => {
    const reply = await stack.http.post('/v1/jobs', gzipSync(Buffer.alloc(2 ** 22)), {
      'Content-Encoding': 'gzip',
    });
    expect(reply.status).toBe(413);
  });

  test.each([
    ['Host', 'elsewhere.example'],
    ['Origin', 'https://elsewhere.example'],
  ])('for a foreign %s, while there are no keys', async (header, value) => {
    const reply = await request(stack.http.url).get('/v1/datasets').set(header, value).expect(403);
    expect(reply.body.detail).toContain(header);
  });
});

describe('Idempotency-Key', () => {
  const post = (key: string, path: string, body: unknown) =>
    stack.http.post(path, body, { 'Idempotency-Key': key });

  test('concurrent retries create one job, and all get it', async () => {
    const send = () => post('job', '/v1/jobs', { ...jobRequest, name: 'once' });
    const replies = await Promise.all(Array.from({ length: 12 }, send));
    const { items } = (await stack.http.get('/v1/jobs?name=once')).body;
    expect(items).toHaveLength(1);
    expect(replies.map(({ status, body }) => [status, body.id])).toEqual(Array(12).fill([202, items[0].id]));
  });

  test('a key serves one request, even after what it created is deleted', async () => {
    const upload = (table: string) => post('table', '/v1/datasets', fileForm(table));
    const [first, second] = await Promise.all([upload(TABLE), upload(TABLE)]);
    expect([first.status, second.status, second.body.id]).toEqual([201, 201, first.body.id]);
    expect((await upload(TABLE.replace('1', '5'))).body.detail).toMatch(/different request/);
    await stack.http.delete(`/v1/datasets/${first.body.id}`);
    expect((await upload(TABLE)).status).toBe(409);
  });

  test('a refused request leaves its key free', async () => {
    expect((await post('again', '/v1/jobs', { ...jobRequest, target: 'progresion' })).status).toBe(422);
    expect((await post('again', '/v1/jobs', jobRequest)).status).toBe(202);
  });
});

test('logs carry request and job ids, and metrics cover requests, queues and tasks', async () => {
  const { body: job } = await stack.http.post('/v1/jobs', jobRequest, { 'X-Request-Id': 'from-proxy' });
  await stack.http.ended(job);
  const line = await until(() => stack.api.logs.find(({ requestId }) => requestId === 'from-proxy'));
  expect(line).toMatchObject({ route: '/v1/jobs', status: 202, jobId: job.id });
  await until(() => stack.workers[0].logs.some(({ jobId }) => jobId === job.id));

  await until(async () =>
    /^coppice_task_duration_seconds_count/m.test((await stack.http.get('/metrics')).text),
  );
  const { text } = await stack.http.get('/metrics');
  expect(text).toMatch(/^coppice_http_request_duration_seconds_count\{.*route="\/v1\/jobs\/:id"/m);
  expect(text).toMatch(/^coppice_queue_depth\{queue="fit",state="waiting"\} \d/m);
});

describe('when Postgres refuses to write', () => {
  async function uploadWhileRaising(code: string, message: string) {
    await stack.sql(`
      CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE '${message}' USING ERRCODE = '${code}'; END $$;
      CREATE TRIGGER refuse BEFORE INSERT ON datasets EXECUTE FUNCTION refuse()`);
    const reply = await stack.http.post('/v1/datasets?missing=private-cell', fileForm(TABLE));
    await stack.sql('DROP FUNCTION refuse CASCADE');
    return reply;
  }

  test('a full disk gives a 503 that says so', async () => {
    const { body, headers } = await uploadWhileRaising('disk_full', 'No space left on device');
    expect(body).toMatchObject({ status: 503, detail: expect.stringContaining('disk is full') });
    expect(headers.get('Retry-After')).toBe('2');
  });

  test('an unexpected error is logged without the values that it quotes', async () => {
    const { body, text } = await uploadWhileRaising('raise_exception', 'Cannot store private-cell');
    expect(body.status).toBe(500);
    await until(() => stack.api.logs.some(({ requestId, status }) => requestId === body.requestId && status));
    expect(stack.api.logs.find(({ err, requestId }) => err && requestId === body.requestId)).toBeDefined();
    expect(text + stack.api.output).not.toContain('private-cell');
  });
});

test('a crash of Postgres gives 503s, and loses nothing that was acknowledged', async () => {
  const { id } = await stack.http.upload(TABLE);
  await stack.postgres!.stop('SIGQUIT');
  const paths = ['/health/live', '/health/ready', `/v1/datasets/${id}`, '/v1/jobs', '/metrics'];
  expect(await Promise.all(paths.map(statusOf))).toEqual([200, 503, 503, 503, 200]);
  expect((await stack.http.post('/v1/datasets', fileForm(TABLE))).status).toBe(503);
  expect((await stack.http.post('/v1/jobs', jobRequest)).status).toBe(503);

  await stack.postgres!.start();
  await until(async () => (await statusOf('/health/ready')) === 200);
  expect((await stack.http.get(`/v1/datasets/${id}/rows`)).body.items).toHaveLength(2);
  const { password } = new URL(stack.postgres!.url);
  expect(stack.api.output + stack.workers[0].output).not.toContain(password);
});

if (ON_REDIS) {
  test('readiness follows Redis', async () => {
    await stack.redis!.stop();
    expect((await stack.http.get('/health/ready')).body.detail).toBe('The queue does not answer.');
    await stack.redis!.start();
    await until(async () => (await statusOf('/health/ready')) === 200);
  });
}
