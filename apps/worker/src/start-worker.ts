import { NestFactory } from '@nestjs/core';
import type { Running } from '#platform/lifecycle.js';
import { log } from '#platform/logging/log.js';
import { nestLogger } from '#platform/logging/nest-logger.js';
import { closeApplication } from '#platform/platform.module.js';
import type { Settings } from '#platform/settings/settings.js';
import { WorkerModule } from './worker.module.js';

export async function startWorker(settings: Settings): Promise<Running> {
  const app = await NestFactory.createApplicationContext(WorkerModule.forRoot(settings), {
    logger: nestLogger,
    abortOnError: false,
  });
  log.info({ threads: settings.threads }, 'Worker ready');
  return { close: () => closeApplication(app) };
}
