import type { LoggerService } from '@nestjs/common';
import { log } from './log.js';

/** Nest reports only its own wiring. An error that stops the start is also thrown, and reported there. */
export const nestLogger: LoggerService = {
  log: () => undefined,
  warn: (message: unknown) => log.warn(String(message)),
  error: (cause: unknown) => {
    if (cause instanceof Error) log.debug({ err: cause }, 'Nest failed');
    else log.error(String(cause));
  },
};
