import type { LRUCache } from 'lru-cache';
import type { Settings } from '#platform/settings/settings.js';
import { letGo } from '#platform/garbage.js';

const SHARE_OF_MEMORY = 0.25;
const MOST_PROBLEMS = 6;
const IDLE_MS = 120_000;

/** The worker and each of its threads forget prepared tables alike, since any one reference keeps their memory. */
export function problemCacheOptions<Value extends { bytes: number }>({
  memoryBytes,
}: Settings): LRUCache.Options<string, Value, unknown> {
  const maxSize = Math.ceil(SHARE_OF_MEMORY * memoryBytes);
  return {
    max: MOST_PROBLEMS,
    maxSize,
    // A table past the budget is still kept, alone, or each task would prepare it again.
    sizeCalculation: ({ bytes }) => Math.min(bytes, maxSize),
    disposeAfter: ({ bytes }) => letGo(bytes),
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  };
}
