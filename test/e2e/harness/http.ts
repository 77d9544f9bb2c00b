import { readFileSync } from 'node:fs';
import { until } from './until.js';

type Headers = Record<string, string>;

export interface Reply {
  status: number;
  headers: globalThis.Headers;
  bytes: Buffer;
  text: string;
  /** The parsed JSON, if it is JSON. */
  body: any;
}

export function fixture(name: string) {
  return readFileSync(new URL(`../../fixtures/${name}`, import.meta.url));
}

export function fileForm(content: string | Uint8Array, name = 'table.csv') {
  const form = new FormData();
  form.set('file', new Blob([content as BlobPart]), name);
  return form;
}

function expectStatus(reply: Reply, status: number) {
  if (reply.status !== status) throw new Error(`Expected ${status}, got ${reply.status}: ${reply.text}`);
  return reply.body;
}

/** Calls one API process. `get`, `post` and `delete` do not throw on an error status; the rest do. */
export class Http {
  constructor(
    readonly url: string,
    private readonly headers: Headers = {},
  ) {}

  withKey(key: string) {
    return new Http(this.url, { Authorization: `Bearer ${key}` });
  }

  /** Sends a string, bytes or a form as it is, and anything else as JSON. */
  async send(method: string, path: string, body?: unknown, headers: Headers = {}): Promise<Reply> {
    const raw =
      body === undefined || typeof body === 'string' || ArrayBuffer.isView(body) || body instanceof FormData;
    const response = await fetch(this.url + path, {
      method,
      body: raw ? (body as BodyInit) : JSON.stringify(body),
      headers: { ...(raw ? {} : { 'Content-Type': 'application/json' }), ...this.headers, ...headers },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString();
    const isJson = text !== '' && /json/.test(response.headers.get('Content-Type') ?? '');
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  get(path: string, headers?: Headers) {
    return this.send('GET', path, undefined, headers);
  }

  post(path: string, body?: unknown, headers?: Headers) {
    return this.send('POST', path, body, headers);
  }

  delete(path: string) {
    return this.send('DELETE', path);
  }

  /** A GET that waits out the 202 of something still being made. */
  whenMade(path: string) {
    return until(async () => {
      const reply = await this.get(path);
      return reply.status !== 202 && reply;
    }) as Promise<Reply>;
  }

  /** Returns the dataset. */
  async upload(content: string | Uint8Array, name?: string, query = '') {
    return expectStatus(await this.post(`/v1/datasets${query}`, fileForm(content, name)), 201);
  }

  /** Returns the job, just accepted. */
  async launch(request: object) {
    return expectStatus(await this.post('/v1/jobs', request), 202);
  }

  /** Returns the job once it has ended, in whichever way. */
  ended({ id }: { id: string }): Promise<any> {
    return until(async () => {
      const job = expectStatus(await this.get(`/v1/jobs/${id}?wait=5`), 200);
      return !['queued', 'running'].includes(job.status) && job;
    }, 110);
  }

  /** Returns the job once it has succeeded. */
  async tune(request: object) {
    const job = await this.ended(await this.launch(request));
    if (job.status !== 'succeeded') throw new Error(`The job ${job.status}: ${JSON.stringify(job.error)}`);
    return job;
  }
}
