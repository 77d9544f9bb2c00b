import type { LoggerService } from '@nestjs/common';
import { log } from './log.js';

/** Nest reports only its own wiring, which matters when it goes wrong. */
export const nestLogger: LoggerService = {
  log: () => undefined,
  warn: (message: unknown) => log.warn(String(message)),
  error: (cause: unknown) =>
    cause instanceof Error ? log.error({ err: cause }, 'Nest failed') : log.error(String(cause)),
};
