import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { SetupError } from '#platform/settings/setup-error.js';
import { Settings } from '#platform/settings/settings.js';
import type { RunningApi } from '../../../api/src/start-api.js';
import { startPrivatePostgres } from './postgres/private-postgres.js';
import { exitOf, hasExited, Supervisor } from './supervisor.js';

/** Leaves time to stop Postgres before the launcher's own deadline. */
const WORKER_PATIENCE_MS = 5000;

/** Otherwise glibc keeps freed columns and chunks, hundreds of megabytes after a large job. */
export const RETURN_FREED_MEMORY = { MALLOC_MMAP_THRESHOLD_: '1000000', MALLOC_TRIM_THRESHOLD_: '2000000' };

/** A process of its own, so that a task that crashes it does not take the API along. */
async function launchWorker({ variables }: Settings): Promise<ChildProcess> {
  const worker = fork(new URL('../../../worker/src/main.js', import.meta.url), {
    env: { ...RETURN_FREED_MEMORY, ...variables },
    execArgv: [],
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    // The launcher decides when it stops. It also stops by itself if the launcher dies.
    detached: true,
  });
  await Promise.race([once(worker, 'message'), exitOf(worker)]);
  if (hasExited(worker)) throw new SetupError('The worker did not start.');
  return worker;
}

/**
 * The whole service: the API in this process, a worker, and a private Postgres unless DATABASE_URL names
 * one. It installs no signal handlers, and Ctrl-C does not reach its children.
 */
export async function startService(given: Settings, { temporary = false } = {}): Promise<RunningApi> {
  const postgres = given.databaseUrl ? undefined : await startPrivatePostgres(given);
  const settings = new Settings({ ...given.variables, DATABASE_URL: given.databaseUrl ?? postgres?.url });
  const startingWorker = Supervisor.start('the worker', () => launchWorker(settings));
  const stopWorker = (): Promise<void> =>
    startingWorker.then((worker) => worker.stop('SIGTERM', WORKER_PATIENCE_MS));
  try {
    // The API loads while the worker starts, and listens once a job would be taken at once.
    const [{ startApi }] = await Promise.all([import('../../../api/src/start-api.js'), startingWorker]);
    const api = await startApi(settings);
    if (postgres) Object.assign(postgres.lock.holder, { url: api.url, temporary });
    const close = async (): Promise<void> => {
      await Promise.allSettled([api.close(), stopWorker()]);
      await postgres?.close();
    };
    return { ...api, close };
  } catch (error) {
    await Promise.allSettled([stopWorker()]);
    await postgres?.close();
    throw error;
  }
}
