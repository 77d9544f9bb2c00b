import { ApiError } from '#client/api-error.js';
import { createApi, dataOf } from '#client/api.js';
import { Client } from '#client/client.js';

const STORED_AS = 'coppice.key';
const KEY_REFUSED = 'key-refused';
const events = new EventTarget();

export function storedKey(): string | undefined {
  return sessionStorage.getItem(STORED_AS) ?? localStorage.getItem(STORED_AS) ?? undefined;
}

export function forgetKey(): void {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(STORED_AS);
}

/** It takes effect when the page next loads. */
export function storeKey(key: string, beyondThisTab: boolean): void {
  forgetKey();
  (beyondThisTab ? localStorage : sessionStorage).setItem(STORED_AS, key);
}

export function onKeyRefused(listener: () => void): () => void {
  events.addEventListener(KEY_REFUSED, listener);
  return () => events.removeEventListener(KEY_REFUSED, listener);
}

export const client = new Client({ url: location.origin, apiKey: storedKey() });
export const { api } = client;

/** Every call goes through here, to put a lost connection into words and to notice a refused key. */
export async function explained<Result>(call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) events.dispatchEvent(new Event(KEY_REFUSED));
    if (!(error instanceof TypeError)) throw error;
    throw new Error('Coppice cannot be reached. Check that it is running.', { cause: error });
  }
}

export function ask<Data>(call: Promise<{ data?: Data }>): Promise<Data> {
  return explained(dataOf(call));
}

/** Whether asking again might help. */
export function isPassing(error: Error): boolean {
  return !(error instanceof ApiError) || error.status >= 500;
}

export function checkKey(apiKey: string): Promise<unknown> {
  // A header cannot hold other characters, and no key has them.
  if (!/^[!-~]+$/.test(apiKey)) throw new Error('That is not a key: a key has no spaces or accents.');
  return ask(createApi({ url: location.origin, apiKey }).GET('/v1/algorithms'));
}

export function byId(id: string): { params: { path: { id: string } } } {
  return { params: { path: { id } } };
}
