import { randomUUID } from 'node:crypto';
import type { RequestHandler, Response } from 'express';
import { log } from '#platform/logging/log.js';
import type { AdmittedRequest } from '../access/workspace.js';
import type { Metrics } from './metrics.js';

const REQUEST_ID = 'X-Request-Id';
const ID = '[0-9a-f-]{36}';
const RESOURCE_PATH = new RegExp(`^/v1/(dataset|job|model)s/(${ID})(?:[/?]|$)`);

export function requestIdOf(response: Response): string {
  return String(response.getHeader(REQUEST_ID));
}

/** Such as `{ jobId }`, for what the request created or names in its path. */
function subjectOf(request: AdmittedRequest, response: Response): Record<string, string> {
  const match = RESOURCE_PATH.exec(response.get('Location') ?? request.originalUrl);
  return match ? { [`${match[1]}Id`]: match[2] } : {};
}

/**
 * Gives each request an id, or keeps a proxy's, and logs and times it. The route's pattern stands for
 * the URL, whose query may hold cell values.
 */
export function requestLog(metrics: Metrics): RequestHandler {
  return (request: AdmittedRequest, response, next) => {
    const start = performance.now();
    const given = request.get(REQUEST_ID) ?? '';
    const requestId = /^[\w.-]{1,64}$/.test(given) ? given : randomUUID();
    response.setHeader(REQUEST_ID, requestId);
    response.once('close', () => {
      const ms = performance.now() - start;
      const route = (request.route as { path?: string } | undefined)?.path ?? 'other';
      const labels = { method: request.method, route, status: response.statusCode };
      metrics.requestSeconds.observe(labels, ms / 1000);
      const level = route.startsWith('/v1/') || labels.status >= 400 ? 'info' : 'debug';
      if (!log.isLevelEnabled(level)) return;
      const subject = subjectOf(request, response);
      log[level]({ requestId, ...labels, ms: Math.round(ms), ...request.caller, ...subject }, 'Request');
    });
    next();
  };
}
