import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Client } from './client.js';

type Reply = (response: ServerResponse) => void;
let server: Server;

/** A client of a server that gives these replies in turn, as a proxy or a restarting service might. */
async function clientOf(...replies: Reply[]) {
  server = createServer((_request, response) => replies.shift()!(response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return new Client({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` });
}
afterEach(() => server.close().closeAllConnections());

const json =
  (body: object, status = 200, type = 'application/json'): Reply =>
  (response) =>
    response.writeHead(status, { 'content-type': type, 'retry-after': '1' }).end(JSON.stringify(body));

describe('the client', () => {
  it('waits out a report that is still being made', async () => {
    const client = await clientOf(json({}, 202), json({}, 202), json({ features: [] }));
    expect(await client.importance('model')).toEqual({ features: [] });
  });

  it("rejects with a refusal's own words, or with a proxy's status", async () => {
    const problem = { detail: 'There is no job "x".' };
    const client = await clientOf(json(problem, 404, 'application/problem+json'), json({}, 502, 'text/html'));
    await expect(client.job('x')).rejects.toMatchObject({ status: 404, problem, message: problem.detail });
    await expect(client.job('x')).rejects.toMatchObject({ status: 502, problem: undefined });
  });

  it('keeps waiting for a job through a lost connection and an outage', async () => {
    const hangUp: Reply = (response) => response.destroy();
    const client = await clientOf(
      json({ status: 'running' }),
      hangUp,
      json({}, 503),
      json({ status: 'succeeded' }),
    );
    const seen: string[] = [];
    await client.waitForJob('job', { onProgress: ({ status }) => seen.push(status) });
    expect(seen).toEqual(['running', 'succeeded']);
  });

  it('rejects when the job fails', async () => {
    const client = await clientOf(json({ status: 'failed', error: 'No trial succeeded.' }));
    await expect(client.waitForJob('job')).rejects.toThrow('The job failed: No trial succeeded.');
  });

  it('stops waiting when told to', async () => {
    const controller = new AbortController();
    const client = await clientOf(() => controller.abort(new Error('enough')));
    await expect(client.waitForJob('job', { signal: controller.signal })).rejects.toThrow('enough');
  });
});
