import { useBrowser } from './harness/browser.js';
import { fixture } from './harness/http.js';
import { type Route, routesOf } from './harness/routes.js';
import { useStack } from './harness/stack.js';

const stack = useStack();
const session = useBrowser(() => stack.http.url);
let routes: Route[];

beforeAll(async () => {
  routes = await routesOf(stack.http);
});

/** The bodies that Swagger UI offers for a route, by content type. */
function examplesOf({ operation }: Route) {
  return Object.entries<any>(operation.requestBody?.content ?? {})
    .map(([type, { example, schema }]) => ({ type, example: example ?? schema?.example }))
    .filter(({ example }) => example !== undefined);
}

test('every route has a summary, a described answer, and an example of any body', () => {
  const isDescribed = ([status, { content }]: [string, any]) =>
    status === '204' || (status < '300' && content);
  const lacking = routes.filter(
    (route) =>
      !route.operation.summary ||
      !Object.entries(route.operation.responses).some(isDescribed) ||
      (route.operation.requestBody && examplesOf(route).length === 0),
  );
  expect(lacking.map(({ method, path }) => `${method} ${path}`)).toEqual([]);
});

test('every example works, given the ids of an upload and of its model', async () => {
  const { id: datasetId } = await stack.http.upload(fixture('diabetes.csv'));
  let modelId = '';
  const send = async (route: Route) => {
    const bodies = [];
    for (const { type, example } of examplesOf(route)) {
      const body = example.datasetId ? { ...example, datasetId } : example;
      const reply = await stack.http.post(route.path.replace('{id}', modelId), body, {
        'Content-Type': type,
      });
      expect(route.operation.responses[reply.status] ? 'documented' : reply.text).toBe('documented');
      bodies.push(reply.body);
    }
    return bodies;
  };

  const launch = routes.find(({ method, path }) => method === 'POST' && path === '/v1/jobs')!;
  const [job] = await send(launch);
  modelId = (await stack.http.ended(job)).best.modelId;
  for (const route of routes) if (route !== launch) await send(route);
});

test('Swagger UI lists every route, and can call one', async () => {
  const { page } = session;
  await page.goto('/docs');
  const live = page.locator('.opblock', { hasText: 'Whether the process answers' });
  await live.locator('.opblock-summary-control').click();
  await live.getByRole('button', { name: 'Execute' }).click();
  expect(await live.locator('.live-responses-table .highlight-code').innerText()).toContain('"ok"');
  expect(await page.locator('.opblock').count()).toBe(routes.length);
});
