import { runUntilStopped } from '#platform/lifecycle.js';
import { Settings } from '#platform/settings/settings.js';
import { startWorker } from './start-worker.js';

await runUntilStopped(() => startWorker(new Settings()));
