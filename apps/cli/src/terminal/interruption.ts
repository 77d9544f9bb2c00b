import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Under npm, one Ctrl-C arrives twice. */
const SAME_PRESS_MS = 500;

/** A signal asked the command to stop. */
export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(`Stopped by ${signal}.`);
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** Aborts on Ctrl-C, so that the command can tidy up. A second Ctrl-C ends it at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt = Infinity;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      const interrupted = new Interrupted(signal);
      if (Date.now() - firstAt > SAME_PRESS_MS) process.exit(interrupted.exitCode);
      firstAt = Math.min(firstAt, Date.now());
      controller.abort(interrupted);
    });
  }
  return controller.signal;
}
