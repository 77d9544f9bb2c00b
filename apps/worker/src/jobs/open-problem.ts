import { LRUCache } from 'lru-cache';
import type { Prepared } from '#engine/tune/prepare/build-problem.js';
import { type SharedProblem, unshareProblem } from '#engine/tune/prepare/shared-problem.js';
import { threadSettings } from '#platform/threads/thread-context.js';
import { problemCacheOptions } from './problem-cache.js';

const opened = new LRUCache<string, Prepared & { bytes: number }>(problemCacheOptions(threadSettings));

/** On a thread. It answers with the same column objects each time, by which learners remember their bins. */
export function openProblem(shared: SharedProblem): Prepared {
  const known = opened.get(shared.key);
  if (known) return known;
  const prepared = { ...unshareProblem(shared), bytes: shared.bytes };
  opened.set(shared.key, prepared);
  return prepared;
}
