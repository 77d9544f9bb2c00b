import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';

export interface Caller {
  workspaceId: string;
  keyId?: string;
}

export type AdmittedRequest = Request & { caller?: Caller };

export function workspaceOf(request: AdmittedRequest): string {
  if (!request.caller) throw new Error('A public route has no workspace.');
  return request.caller.workspaceId;
}

/** The id of the caller's workspace. Every query of a resource must filter by it. */
export const Workspace = createParamDecorator((_: unknown, context: ExecutionContext) =>
  workspaceOf(context.switchToHttp().getRequest<Request>()),
);
