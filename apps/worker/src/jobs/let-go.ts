import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const COLLECT_AFTER_BYTES = 32 * 2 ** 20;

let droppedBytes = 0;

/**
 * Tells of large arrays that this thread no longer holds. V8 does not count shared memory when it
 * decides to collect, and an idle thread never collects at all.
 */
export function letGo(bytes: number): void {
  droppedBytes += bytes;
  if (droppedBytes < COLLECT_AFTER_BYTES) return;
  droppedBytes = 0;
  setImmediate(() => {
    setFlagsFromString('--expose-gc');
    (runInNewContext('gc') as () => void)();
  });
}
