import { Settings } from '#platform/settings/settings.js';
import { Gate } from './gate.js';
import type { KeyCache } from './key-cache.js';

test.each([
  ['127.0.0.1', false],
  ['::1', false],
  ['0.0.0.0', true],
  ['::', true],
  ['coppice.example', true],
])('before any key exists, listening on %s needs one: %s', (HOST, needsKey) => {
  const noKeys = { anyKeyExists: false } as KeyCache;
  expect(new Gate(new Settings({ HOST }), noKeys).needsKey).toBe(needsKey);
});
