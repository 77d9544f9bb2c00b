import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { log } from '#platform/logging/log.js';
import { requestIdOf } from '../operations/request-log.js';
import { toProblem } from './problem.js';

const RETRY_OUTAGE_SECONDS = 2;

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    // The client went away, and that is what broke the handler.
    if (response.destroyed) return;
    const problem = toProblem(error, requestIdOf(response));
    if (problem.status >= 500) log.error({ err: error, requestId: problem.requestId }, 'A request failed');
    // Only a broken connection can tell the client that a reply under way is incomplete.
    if (response.headersSent) return void response.destroy();
    if (problem.status === 503) response.setHeader('Retry-After', RETRY_OUTAGE_SECONDS);
    response.removeHeader('Content-Disposition');
    response.status(problem.status).type('application/problem+json').json(problem);
  }
}
