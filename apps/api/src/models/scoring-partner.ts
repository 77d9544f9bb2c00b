import type { MessagePort } from 'node:worker_threads';
import type { Delegate } from '#ingest/prediction/predict-file.js';
import type { InputBatch } from '#ingest/prediction/read-file.js';

// A large file is read on one thread, and scored on a second as far as that one keeps up. The reader
// never waits for a partner that has not begun, so a full pool cannot deadlock.

const BATCHES_IN_HAND = 3;

/** The reader's side. The partner's first message says that it has begun; each later one answers a batch. */
export function delegateTo(port: MessagePort): Delegate {
  const waiting: ((lines: string | null) => void)[] = [];
  let isThere = false;
  port.on('message', (lines: string | null) => {
    if (isThere) waiting.shift()?.(lines);
    isThere = true;
  });
  port.on('close', () => {
    isThere = false;
    for (const answer of waiting.splice(0)) answer(null);
  });
  return (batch) => {
    if (!isThere || waiting.length >= BATCHES_IN_HAND) return undefined;
    port.postMessage(batch);
    return new Promise((resolve) => waiting.push(resolve));
  };
}

/** The partner's side, until the reader closes the port. A batch that fails goes back, to fail there. */
export function serve(port: MessagePort, linesOf: (batch: InputBatch) => string): Promise<void> {
  port.on('message', (batch: InputBatch) => {
    try {
      port.postMessage(linesOf(batch));
    } catch {
      port.postMessage(null);
    }
  });
  port.postMessage(null);
  return new Promise((resolve) => port.once('close', resolve));
}
