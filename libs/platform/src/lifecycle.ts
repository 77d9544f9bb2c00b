import { log } from './logging/log.js';
import { SetupError } from './settings/setup-error.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Past this, something waits on a server that is gone. Every write is safe to repeat, so leaving is safe. */
const STOP_DEADLINE_MS = 9000;

export interface Running {
  close(): Promise<void>;
}

/** Resolves on a signal, or when the parent that forked this process goes away. */
function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    // The listeners stay, because under npm one Ctrl-C arrives twice.
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve());
    process.once('disconnect', resolve);
    if (process.connected === false) resolve();
  });
}

/** The whole life of a server process: starts it, waits to be told to stop, closes it and exits. */
export async function runUntilStopped(start: () => Promise<Running>): Promise<never> {
  const stop = stopRequested();
  // Node's own report would print the message, which may quote a cell.
  process.on('uncaughtException', (err) => {
    log.fatal({ err }, 'Crashed');
    process.exit(1);
  });
  const running = await start().catch((error: unknown) => {
    console.error(error instanceof SetupError ? error.message : error);
    process.exit(1);
  });
  process.send?.('ready', () => undefined);
  await stop;
  setTimeout(() => {
    log.warn('Gave up on stopping in order');
    process.exit(1);
  }, STOP_DEADLINE_MS);
  await running.close();
  process.exit(0);
}
