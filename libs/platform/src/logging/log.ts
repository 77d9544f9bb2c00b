import { pino } from 'pino';
import { isOutage } from '../database/outage.js';

/**
 * An error's message may quote a cell or a query's parameters, so only debug logs and outages
 * show it. Its type, code and stack say where to look.
 */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const stack = error.stack ?? '';
  const frames = stack.slice(stack.indexOf(error.message) + error.message.length).match(/^ {4}at .*/gm);
  return {
    type: error.name,
    code: (error as NodeJS.ErrnoException).code,
    message: log.isLevelEnabled('debug') || isOutage(error) ? error.message : undefined,
    stack: frames?.map((frame) => frame.trim()),
  };
}

/** JSON lines on standard error. Log ids and counts, never users' text, and an error as `{ err }`. */
export const log = pino(
  {
    formatters: { level: (level) => ({ level }) },
    timestamp: pino.stdTimeFunctions.isoTime,
    serializers: { err: describeError },
  },
  process.stderr,
);
