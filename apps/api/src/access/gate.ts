import { ForbiddenException, HttpException, Injectable, UnauthorizedException } from '@nestjs/common';
import type { Request, RequestHandler, Response } from 'express';
import { DEFAULT_WORKSPACE } from '#platform/keys/key-store.js';
import { Settings } from '#platform/settings/settings.js';
import { KeyCache } from './key-cache.js';
import { foreignHeader, isLoopback } from './loopback.js';
import { RateLimiter } from './rate-limiter.js';
import type { AdmittedRequest, Caller } from './workspace.js';

const HEALTH_PATH = /^\/health\/(live|ready)$/;

/** Decides who is calling, before any route is matched or any body is read. */
@Injectable()
export class Gate {
  private readonly limiter = new RateLimiter();

  constructor(
    private readonly settings: Settings,
    private readonly keys: KeyCache,
  ) {}

  get needsKey(): boolean {
    return this.keys.anyKeyExists || !isLoopback(this.settings.host);
  }

  readonly middleware: RequestHandler = (request: AdmittedRequest, response, next) => {
    if (!HEALTH_PATH.test(request.path)) {
      request.caller = this.needsKey ? this.admitByKey(request, response) : this.admitLocal(request);
    }
    next();
  };

  private admitLocal(request: Request): Caller {
    const header = foreignHeader(request.headers);
    if (!header) return { workspaceId: DEFAULT_WORKSPACE };
    throw new ForbiddenException(
      `Without keys, Coppice serves only its own machine, and the ${header} header names another site. ` +
        'Call it at localhost, or create a key with `coppice keys create`.',
    );
  }

  private admitByKey(request: Request, response: Response): Caller {
    const secret = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const key = secret === undefined ? undefined : this.keys.find(secret);
    if (!key) {
      response.setHeader('WWW-Authenticate', 'Bearer');
      const cause = secret ? 'This key is unknown or revoked.' : 'Send a key as `Authorization: Bearer KEY`.';
      throw new UnauthorizedException(`${cause} \`coppice keys create\` makes one.`);
    }
    const perMinute = key.requestsPerMinute ?? this.settings.requestsPerMinute;
    const seconds = this.limiter.take(key.id, perMinute);
    if (seconds > 0) {
      response.setHeader('Retry-After', seconds);
      throw new HttpException(
        `This key may make ${perMinute} requests a minute. Retry in ${seconds} s.`,
        429,
      );
    }
    return { workspaceId: key.workspaceId, keyId: key.id };
  }
}
