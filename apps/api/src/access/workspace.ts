import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import type { Request } from 'express';

export interface Caller {
  workspaceId: string;
  keyId?: string;
}

export interface ResourceKey {
  readonly workspaceId: string;
  readonly id: string;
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

const declareId: ParameterDecorator = (target, method = '') =>
  void ApiParam({ name: 'id', type: 'string' })(
    target,
    method,
    Object.getOwnPropertyDescriptor(target, method)!,
  );

/** The resource that the path's `:id` names in the caller's workspace. */
export const Resource = createParamDecorator(
  (_: unknown, context: ExecutionContext): ResourceKey => {
    const request = context.switchToHttp().getRequest<Request<{ id: string }>>();
    return { workspaceId: workspaceOf(request), id: request.params.id };
  },
  [declareId],
);
