import { runUntilStopped } from '#platform/lifecycle.js';
import { Settings } from '#platform/settings/settings.js';
import { startApi } from './start-api.js';

await runUntilStopped(() => startApi(new Settings()));
