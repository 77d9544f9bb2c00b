import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const COLLECT_AFTER_BYTES = { passed: 2 ** 22, dropped: 2 ** 25 };

let collector: NodeJS.GCFunction | undefined;
let droppedBytes = 0;

function exposedCollector(): NodeJS.GCFunction {
  if (!collector) setFlagsFromString('--expose-gc');
  return (collector ??= runInNewContext('gc') as NodeJS.GCFunction);
}

/**
 * Passes a stream's buffers on, and frees the spent ones in time. Left alone, V8 lets tens of megabytes
 * pile up and then marks the whole heap, again and again, which halves the speed of an upload.
 */
export async function* passingBytes(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let uncollected = 0;
  for await (const chunk of source) {
    yield chunk;
    if ((uncollected += chunk.length) < COLLECT_AFTER_BYTES.passed) continue;
    uncollected = 0;
    exposedCollector()({ type: 'minor' });
  }
}

/**
 * Tells of large arrays that this thread no longer holds. V8 does not count shared memory when it
 * decides to collect, and an idle thread never collects at all.
 */
export function letGo(bytes: number): void {
  droppedBytes += bytes;
  if (droppedBytes < COLLECT_AFTER_BYTES.dropped) return;
  droppedBytes = 0;
  setImmediate(() => exposedCollector()());
}
