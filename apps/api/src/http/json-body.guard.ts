import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { Request } from 'express';
import { parseJson, readBody } from './body.js';

/** Small enough to parse and validate on the event loop. */
const MAX_BODY_BYTES = 2 ** 20;

function takesBody(context: ExecutionContext): boolean {
  const { name } = context.getHandler();
  const parameters = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), name) as object | undefined;
  return Object.keys(parameters ?? {}).some((key) => key.startsWith(`${RouteParamtypes.BODY}:`));
}

/**
 * Parses JSON for the routes that declare `@Body()`, whatever the content type, since `curl -d` sends
 * the wrong one. Every other route gets its request unread, to stream.
 */
export class JsonBodyGuard implements CanActivate {
  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<Request>();
    if (request.method !== 'GET' && takesBody(context)) {
      request.body = parseJson(await readBody(request, MAX_BODY_BYTES));
    }
    return true;
  }
}
