import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const COLLECT_EVERY_BYTES = 2 ** 22;

let collect: ((options: { type: 'minor' }) => void) | undefined;

function collectYoung(): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as NonNullable<typeof collect>;
  }
  collect({ type: 'minor' });
}

/**
 * Passes a stream's buffers on, and frees the spent ones in time. Left alone, V8 lets tens of megabytes
 * pile up and then marks the whole heap, again and again, which halves the speed of an upload.
 */
export async function* passingBytes(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let uncollected = 0;
  for await (const chunk of source) {
    yield chunk;
    if ((uncollected += chunk.length) < COLLECT_EVERY_BYTES) continue;
    uncollected = 0;
    collectYoung();
  }
}
