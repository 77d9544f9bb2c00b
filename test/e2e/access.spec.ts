import { fileForm, fixture, type Http } from './harness/http.js';
import { type Route, routesOf } from './harness/routes.js';
import { useStack } from './harness/stack.js';
import { until } from './harness/until.js';

const stack = useStack({ variables: { COPPICE_LOG_LEVEL: 'info' } });
const TUNING = {
  target: 'progression',
  models: [{ algorithm: 'forest', params: { n_estimators: 5, max_depth: [2, 3] } }],
};
const REQUIRED_QUERY: Record<string, string> = { param: 'max_depth', feature: 'bmi' };

let routes: Route[];
let secrets: string[];
let owner: Http;
let neighbour: Http;
let ids: Record<string, string>;

async function callerWith(secret: string) {
  const http = stack.http.withKey(secret);
  await until(async () => (await stack.http.get('/v1/jobs')).status === 401);
  await until(async () => (await http.get('/v1/jobs')).status === 200);
  return http;
}

/** Calls the route on the owner's resources. */
function call(http: Http, { method, path, operation }: Route, query: Record<string, string> = {}, on = ids) {
  const required = operation.parameters.filter((p: any) => p.in === 'query' && p.required);
  const search = new URLSearchParams({
    ...Object.fromEntries(required.map(({ name }: any) => [name, REQUIRED_QUERY[name]])),
    ...query,
  });
  const url = path
    .replace(/^\/v1\/(\w+)\/\{id\}/, (_, kind) => `/v1/${kind}/${on[kind]}`)
    .replace(/\{\w+\}/g, '0');
  return http.send(method, `${url}?${search}`, operation.requestBody && { rows: [{}] });
}

async function statuses(http: Http, chosen: Route[], ...rest: [Record<string, string>?, typeof ids?]) {
  const answers = [];
  for (const route of chosen) {
    answers.push({
      route: `${route.method} ${route.path}`,
      status: (await call(http, route, ...rest)).status,
    });
  }
  expect(answers.length).toBeGreaterThan(0);
  return answers;
}

async function makeResources(http: Http) {
  const dataset = await http.upload(fixture('diabetes.csv'));
  const job = await http.tune({ datasetId: dataset.id, ...TUNING });
  return { datasets: dataset.id, jobs: job.id, models: job.best.modelId };
}

beforeAll(async () => {
  routes = await routesOf(stack.http);
  ids = await makeResources(stack.http);
  secrets = await Promise.all([stack.createKey(), stack.createKey('--workspace', 'next-door')]);
  [owner, neighbour] = await Promise.all(secrets.map(callerWith));
});

test('once a key exists, every route but health and docs needs one', async () => {
  const open = (await statuses(stack.http, routes)).filter(({ status }) => status !== 401);
  expect(open.map(({ route }) => route)).toEqual(['GET /health/live', 'GET /health/ready']);
  expect((await stack.http.get('/docs/')).status).toBe(200);
  expect((await stack.http.get('/V1/Datasets/')).status).toBe(401);
  expect((await stack.http.withKey(`${secrets[0]}0`).get('/v1/datasets')).status).toBe(401);
});

test("another workspace's resources are a 404 on every route", async () => {
  const addressed = routes.filter(({ path }) => path.includes('{id}'));
  expect((await statuses(neighbour, addressed)).filter(({ status }) => status !== 404)).toEqual([]);
  const harmless = addressed.filter(({ method }) => method !== 'DELETE');
  expect((await statuses(owner, harmless)).filter(({ status }) => status === 404 || status >= 500)).toEqual(
    [],
  );
});

test('nor are they listed, or usable by id in a request', async () => {
  for (const kind of Object.keys(ids)) expect((await neighbour.get(`/v1/${kind}`)).body.items).toEqual([]);

  const own = await makeResources(neighbour);
  for (const path of ['/v1/jobs', '/v1/jobs/plan']) {
    for (const borrowed of [{ datasetId: ids.datasets }, { test: { datasetId: ids.datasets } }]) {
      expect((await neighbour.post(path, { datasetId: own.datasets, ...TUNING, ...borrowed })).status).toBe(
        404,
      );
    }
  }
  const onOtherRows = routes.filter(
    ({ path, operation }) =>
      path.includes('{id}') && operation.parameters.some((p: any) => p.name === 'datasetId'),
  );
  const answers = await statuses(neighbour, onOtherRows, { datasetId: ids.datasets }, own);
  expect(answers.filter(({ status }) => status !== 404)).toEqual([]);
});

test('workspaces do not share idempotency keys', async () => {
  const upload = (http: Http) =>
    http.post('/v1/datasets', fileForm('a,b\n1,2\n3,4\n'), { 'Idempotency-Key': 'k' });
  const [first, second] = [await upload(owner), await upload(neighbour)];
  expect([first.status, second.status]).toEqual([201, 201]);
  expect(second.body.id).not.toBe(first.body.id);
});

test('a key has a rate limit of its own, and stops working when revoked', async () => {
  const secret = await stack.createKey('--requests-per-minute', '2');
  const slow = await callerWith(secret);
  const refused = await until(async () => {
    const reply = await slow.get('/v1/jobs');
    return reply.status === 429 && reply;
  });
  expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0);
  expect((await owner.get('/v1/jobs')).status).toBe(200);

  expect(await stack.coppice(['keys', 'revoke', secret.split('_')[1]]).exited).toBe(0);
  await until(async () => (await slow.get('/v1/jobs')).status === 401);
});

test('secrets are neither stored nor logged', async () => {
  const kept = JSON.stringify(await stack.sql('SELECT * FROM api_keys')) + stack.api.output;
  expect(kept).toContain('next-door');
  for (const secret of secrets) expect(kept).not.toContain(secret.slice(-32));
});

test('revoking every key does not open the service', async () => {
  await stack.sql(`UPDATE api_keys SET "revokedAt" = now(); NOTIFY coppice, 'keys '`);
  await until(async () => (await owner.get('/v1/jobs')).status === 401);
  expect((await stack.http.get('/v1/jobs')).status).toBe(401);
});
