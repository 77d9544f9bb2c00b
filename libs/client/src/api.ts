import createFetchClient from 'openapi-fetch';
import type { Client } from 'openapi-fetch';
import { toApiError } from './api-error.js';
import type { paths } from './generated/schema.js';

const DEFAULT_URL = 'http://127.0.0.1:3000';

export interface ClientOptions {
  /** Where the service is. Default: http://127.0.0.1:3000. */
  readonly url?: string;
  /** Needed once the service has keys. */
  readonly apiKey?: string;
  /** Aborts every call. */
  readonly signal?: AbortSignal;
}

/** Every route, typed from the OpenAPI document. A refusal rejects with an ApiError. */
export type Api = Client<paths>;

export function createApi({ url = DEFAULT_URL, apiKey, signal }: ClientOptions): Api {
  const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  return createFetchClient<paths>({ baseUrl: url, headers, signal, fetch: fetchWhenReady });
}

/** The body of a call on the `Api`. */
export async function dataOf<Data>(call: Promise<{ data?: Data }>): Promise<Data> {
  return (await call).data as Data;
}

/** A report that is still being made, or a read past the rate limit, is asked for again. */
async function fetchWhenReady(request: Request): Promise<Response> {
  for (let attempt = 0; ; attempt++) {
    const response = await fetch(request);
    const notYet = request.method === 'GET' && (response.status === 202 || response.status === 429);
    if (!notYet && !response.ok) throw await toApiError(response);
    if (!notYet) return response;
    await response.body?.cancel();
    // Retry-After counts whole seconds, and most reports take a fraction of one.
    const asked = 1000 * (Number(response.headers.get('retry-after')) || 1);
    await pause(response.status === 202 ? Math.min(asked, 50 * 2 ** attempt) : asked, request.signal);
  }
}

/** Ends early when the signal aborts, so that the next request reports it. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    };
    const timer = setTimeout(finish, milliseconds);
    signal?.addEventListener('abort', finish);
  });
}
