import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import { workspaceOf } from '../access/workspace.js';
import type { JobKey } from './job-rows.js';

/** The job that the path's `id` names, within the caller's workspace. */
export const TheJob = createParamDecorator((_: unknown, context: ExecutionContext): JobKey => {
  const request = context.switchToHttp().getRequest<Request<{ id: string }>>();
  return { workspaceId: workspaceOf(request), id: request.params.id };
});
