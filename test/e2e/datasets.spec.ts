import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fileForm, fixture } from './harness/http.js';
import { useStack } from './harness/stack.js';
import { until } from './harness/until.js';

const GRASPS = 'weight;pad;day;zip\n0,5;foam;25/04/2021;01569\n;steel;03/04/2021;90210\n2;foam;;\n';
const MEGABYTE = 2 ** 20;

const scratch = mkdtempSync(join(tmpdir(), 'coppice-scratch-'));
const stack = useStack({ workers: 0, variables: { TMPDIR: scratch, COPPICE_MAX_UPLOAD_MB: '4' } });
afterAll(() => rmSync(scratch, { recursive: true }));

async function leftovers() {
  const blobs = await stack.sql('SELECT id FROM blobs WHERE "datasetId" IS NULL');
  return [...blobs, ...readdirSync(scratch).filter((name) => name.startsWith('coppice'))];
}

async function allRows(id, limit) {
  const rows = [];
  for (let cursor = '0'; cursor;) {
    const { body } = await stack.http.get(`/v1/datasets/${id}/rows?limit=${limit}&cursor=${cursor}`);
    rows.push(...body.items);
    cursor = body.nextCursor;
  }
  return rows;
}

/** A POST without a Content-Length, left open. */
function startUpload(headers = {}) {
  return request(`${stack.http.url}/v1/datasets`, { method: 'POST', headers }).on('error', () => undefined);
}

it('stores an upload, and serves its profile, its rows and its file', async () => {
  const {
    status,
    headers,
    body: dataset,
  } = await stack.http.post('/v1/datasets', fileForm(GRASPS, 'Griffe ü.csv'));
  expect(status).toBe(201);
  expect(dataset).toMatchObject({
    name: 'Griffe ü.csv',
    rowCount: 3,
    readAs: { delimiter: ';', decimal: ',', dateFormat: 'dmy' },
    findings: [{ code: 'digits_kept', column: 'zip' }],
    columns: [
      { name: 'weight', type: 'number', missing: 1, distinct: 2, min: 0.5, max: 2 },
      {
        name: 'pad',
        type: 'category',
        top: [
          { value: 'foam', count: 2 },
          { value: 'steel', count: 1 },
        ],
      },
      { name: 'day', type: 'datetime' },
      { name: 'zip', type: 'category' },
    ],
  });
  expect((await stack.http.get(headers.get('Location'))).body).toEqual(dataset);
  expect(await allRows(dataset.id, 2)).toEqual([
    { weight: 0.5, pad: 'foam', day: '2021-04-25T00:00:00Z', zip: '01569' },
    { weight: null, pad: 'steel', day: '2021-04-03T00:00:00Z', zip: '90210' },
    { weight: 2, pad: 'foam', day: null, zip: null },
  ]);
  expect((await stack.http.get(`/v1/datasets/${dataset.id}/file`)).text).toBe(GRASPS);
});

it('takes a raw body of any format, whatever its content type says', async () => {
  for (const [content, rowCount] of [
    [gzipSync(GRASPS), 3],
    [fixture('files/grasps.parquet'), 4],
    ['[{"__proto__": 1}]', 1],
  ]) {
    const { body } = await stack.http.post('/v1/datasets?name=raw', content, {
      'Content-Type': 'application/json',
    });
    expect(body).toMatchObject({ name: 'raw', rowCount });
  }
  const { items, nextCursor } = (await stack.http.get('/v1/datasets?name=raw&limit=2')).body;
  expect(items.map(({ rowCount }) => rowCount)).toEqual([1, 4]);
  expect((await stack.http.get(`/v1/datasets/${items[0].id}/rows`)).text).toContain('[{"__proto__":1}]');
  expect((await stack.http.get(`/v1/datasets?name=raw&cursor=${nextCursor}`)).body.items).toHaveLength(1);
});

it('finds any rows of a table that spans several stored chunks', async () => {
  const row = (n) => ({ x: n / 7, label: `row ${n} of many`, step: n % 100 });
  const lines = Array.from({ length: 70_000 }, (_, n) => Object.values(row(n)).join());
  const { id } = await stack.http.upload(['x,label,step', ...lines].join('\n'));
  for (const first of [0, 30_000, 69_000]) {
    const { body } = await stack.http.get(`/v1/datasets/${id}/rows?limit=1000&cursor=${first}`);
    expect(body.items).toEqual(Array.from({ length: 1000 }, (_, n) => row(first + n)));
  }
  expect((await stack.http.get(`/v1/datasets/${id}/rows?cursor=99999`)).body).toEqual({
    items: [],
    nextCursor: null,
  });
});

it('reads a stored file again with other options, and the new dataset outlives the first', async () => {
  const first = await stack.http.upload(GRASPS, 'again.csv');
  const { status, body } = await stack.http.post(`/v1/datasets/${first.id}/reread?numeric=zip&missing=steel`);
  expect([status, body.name, body.options]).toEqual([
    201,
    'again.csv',
    { numeric: ['zip'], missing: ['steel'] },
  ]);

  expect((await stack.http.delete(`/v1/datasets/${first.id}`)).status).toBe(204);
  expect((await stack.http.get(`/v1/datasets/${first.id}`)).status).toBe(404);
  expect(await stack.sql('SELECT 1 FROM blobs WHERE "datasetId" = $1', [first.id])).toEqual([]);
  expect((await allRows(body.id, 9))[1]).toMatchObject({ pad: null, zip: 90210 });
  expect((await stack.http.get(`/v1/datasets/${body.id}/file`)).text).toBe(GRASPS);
});

it('keeps the datasets of an open job, and lets them go once it has ended', async () => {
  const [train, test] = await Promise.all([1, 2].map(() => stack.http.upload(fixture('diabetes.csv'))));
  // No worker runs here, so the job stays queued.
  const job = await stack.http.launch({
    datasetId: train.id,
    target: 'progression',
    test: { datasetId: test.id },
  });
  const deleteBoth = () =>
    Promise.all([train, test].map(({ id }) => stack.http.delete(`/v1/datasets/${id}`)));
  for (const { body } of await deleteBoth()) {
    expect(body).toMatchObject({ status: 409, detail: expect.stringContaining(job.id) });
  }
  await stack.http.post(`/v1/jobs/${job.id}/cancel`);
  expect((await deleteBoth()).map(({ status }) => status)).toEqual([204, 204]);
});

it('makes one dataset of concurrent retries, and no other under their key', async () => {
  const send = (text) => stack.http.post('/v1/datasets', fileForm(text), { 'Idempotency-Key': 'once' });
  const replies = await Promise.all([GRASPS, GRASPS, GRASPS].map(send));
  expect(replies.map(({ status, body }) => [status, body.id])).toEqual(
    Array(3).fill([201, replies[0].body.id]),
  );
  expect((await send(`${GRASPS}3;cork;;\n`)).status).toBe(422);
  expect(await leftovers()).toEqual([]);
});

it("accepts the example in the API's documentation", async () => {
  const { paths } = (await stack.http.get('/openapi.json')).body;
  const { example } = paths['/v1/datasets'].post.requestBody.content['text/csv'];
  expect((await stack.http.post('/v1/datasets', example)).body).toMatchObject({ rowCount: 12, findings: [] });
});

describe('a refused or broken upload leaves nothing behind', () => {
  const formWith = (name, value, form = fileForm(GRASPS)) => (form.append(name, value), form);
  const multipart = { 'Content-Type': 'multipart/form-data; boundary=b' };
  const partStart = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\na,b\n1,2\n';
  afterEach(async () => expect(await leftovers()).toEqual([]));

  it.each([
    ['a repeated name', '', 'speed,speed\n1,2\n', 422, 'speed'],
    ['an unknown option', '?delimeter=;', GRASPS, 422, 'delimiter'],
    ['an unknown column', '?numeric=zipp', GRASPS, 422, '"zip"'],
    ['an option in the form', '', formWith('header', '0'), 422, 'query'],
    ['two files', '', formWith('file', new Blob([GRASPS])), 422, 'several'],
    ['a form without a file', '', new FormData(), 422, 'no file'],
    ['a large file', '', fileForm('1\n'.repeat(3 * MEGABYTE)), 413, 'COPPICE_MAX_UPLOAD_MB'],
    ['a file that unpacks large', '', gzipSync('1\n'.repeat(3 * MEGABYTE)), 413, '4 MB'],
  ])('%s', async (_, query, content, status, words) => {
    const reply = await stack.http.post(`/v1/datasets${query}`, content);
    expect(reply.body).toMatchObject({ status, detail: expect.stringContaining(words) });
  });

  it('a form that is cut short', async () => {
    expect((await stack.http.post('/v1/datasets', partStart, multipart)).status).toBe(400);
  });

  it('a stream that goes on past the limit', async () => {
    const upload = startUpload();
    upload.write('1\n'.repeat(3 * MEGABYTE));
    const response = await new Promise((resolve) => upload.once('response', resolve));
    upload.destroy();
    expect(response.statusCode).toBe(413);
  });

  it.each([[{}], [multipart]])('a client that hangs up, with %j', async (headers) => {
    const count = async () => (await stack.sql('SELECT id FROM datasets')).length;
    const before = await count();
    const upload = startUpload(headers);
    upload.write(partStart);
    await until(async () => (await leftovers()).length > 0);
    upload.destroy();
    await until(async () => (await leftovers()).length === 0);
    expect(await count()).toBe(before);
  });
});

describe('a file of over 64 MB, which has threads of its own,', () => {
  const roomy = useStack({ workers: 0 });
  const start = `n,remark\n${`1,${'a long remark '.repeat(73)}\n`.repeat(66_000)}`;
  const upload = (end) => fetch(`${roomy.http.url}/v1/datasets`, { method: 'POST', body: start + end });

  it('is stored to its last row, or refused without a trace', async () => {
    const refused = await upload('2,one,too many\n3,last\n');
    expect([refused.status, (await refused.json()).detail]).toEqual([
      422,
      expect.stringContaining('Row 66002'),
    ]);
    expect(await roomy.sql('SELECT id FROM blobs')).toEqual([]);

    const { id, bytes } = await (await upload('2,last\n')).json();
    expect(bytes).toBeGreaterThan(64 * MEGABYTE);
    const { body } = await roomy.http.get(`/v1/datasets/${id}/rows?cursor=66000`);
    expect(body.items).toEqual([{ n: 2, remark: 'last' }]);
  });
});
