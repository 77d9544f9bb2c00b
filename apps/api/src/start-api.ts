import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { RequestHandler } from 'express';
import { log } from '#platform/logging/log.js';
import { nestLogger } from '#platform/logging/nest-logger.js';
import { closeApplication } from '#platform/platform.module.js';
import { SetupError } from '#platform/settings/setup-error.js';
import type { Settings } from '#platform/settings/settings.js';
import { Gate } from './access/gate.js';
import { ApiModule } from './api.module.js';
import { serveDashboard } from './dashboard/dashboard.js';
import { serveDocs } from './docs/swagger.js';
import { JsonBodyGuard } from './http/json-body.guard.js';
import { ProblemFilter } from './http/problem.filter.js';
import { ValidationPipe } from './http/validation.pipe.js';
import { Metrics } from './operations/metrics.js';
import { requestLog } from './operations/request-log.js';

/** How long requests under way may take to finish. Long polls and event streams never would. */
const DRAIN_MS = 2000;
/** Longer than a proxy's usual minute, so that the proxy is the one to hang up. */
const KEEP_ALIVE_MS = 65_000;
/** For the whole body of an upload to arrive. */
const REQUEST_TIMEOUT_MS = 3_600_000;

export interface RunningApi {
  url: string;
  needsKey: boolean;
  close(): Promise<void>;
}

const safetyHeaders: RequestHandler = (_request, response, next) => {
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('X-Frame-Options', 'DENY');
  next();
};

function configure(app: NestExpressApplication): void {
  app.disable('x-powered-by').disable('etag');
  app.use(requestLog(app.get(Metrics)), safetyHeaders);
  // What is mounted before the gate is public, and must hold nobody's data.
  serveDocs(app);
  serveDashboard(app);
  app.use(app.get(Gate).middleware);
  app.useGlobalGuards(new JsonBodyGuard());
  app.useGlobalPipes(new ValidationPipe());
  app.useGlobalFilters(new ProblemFilter());
}

async function drain(server: Server): Promise<void> {
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearTimeout(deadline);
}

export async function startApi(settings: Settings): Promise<RunningApi> {
  const app = await NestFactory.create<NestExpressApplication>(ApiModule.forRoot(settings), {
    logger: nestLogger,
    bodyParser: false,
    abortOnError: false,
  });
  configure(app);
  const server = app.getHttpServer();
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  server.requestTimeout = REQUEST_TIMEOUT_MS;
  await app.init();
  try {
    await new Promise<void>((resolve, reject) => {
      server.once('error', reject).listen(settings.port, settings.host, resolve);
    });
  } catch (error) {
    await closeApplication(app);
    throw new SetupError(`Coppice cannot listen (${(error as Error).message}). Set another PORT or HOST.`);
  }

  const { address, port } = server.address() as AddressInfo;
  const url = `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
  log.info({ url }, 'API ready');
  return {
    url,
    needsKey: app.get(Gate).needsKey,
    close: () => drain(server).then(() => closeApplication(app)),
  };
}
