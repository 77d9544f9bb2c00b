import { createHash } from 'node:crypto';
import { ConflictException, Injectable } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { Request } from 'express';
import { InputError } from '#engine/table/input-error.js';
import { Database } from '#platform/database/database.js';
import { newId } from '#platform/database/ids.js';
import { workspaceOf } from '../access/workspace.js';

const MAX_KEY_LENGTH = 255;

export const ApiIdempotencyKey = (): MethodDecorator =>
  ApiHeader({
    name: 'Idempotency-Key',
    required: false,
    description: 'Repeating the request with the same key within a day answers with what the first created.',
  });

export interface Creation<Resource> {
  /** Must insert a row whose primary key is `id`, since that is what stops a concurrent retry. */
  create: (id: string) => Promise<Resource>;
  find: (id: string) => Promise<Resource | null | undefined>;
  /** A digest of the body, on routes that stream theirs. */
  content?: string;
}

/**
 * A key reserves the id of what the request creates. So nothing is locked, and a retry after a crash at
 * any point either finds the resource or makes it.
 */
@Injectable()
export class Idempotency {
  constructor(private readonly database: Database) {}

  async once<Resource>(request: Request, { create, find, content }: Creation<Resource>): Promise<Resource> {
    const key = request.get('Idempotency-Key');
    if (!key) return create(newId());
    if (key.length > MAX_KEY_LENGTH) {
      throw new InputError(`The Idempotency-Key is longer than ${MAX_KEY_LENGTH} characters.`);
    }
    const where = { workspaceId: workspaceOf(request), key };
    const fingerprint = createHash('sha256')
      .update(JSON.stringify([request.originalUrl, content ?? request.body]))
      .digest('hex');
    const { resourceId, created } = await this.reserve(where, fingerprint);

    let resource: Resource | null | undefined = await find(resourceId);
    if (!resource && created) {
      throw new ConflictException('What this Idempotency-Key created has since been deleted. Use a new key.');
    }
    try {
      resource ??= await create(resourceId);
    } catch (error) {
      resource = await find(resourceId);
      if (!resource) {
        // Every retry would be refused alike, so the key is free for a corrected request.
        if (error instanceof InputError) await this.database.idempotencyKey.deleteMany({ where });
        throw error;
      }
    }
    if (!created) await this.database.idempotencyKey.updateMany({ where, data: { created: true } });
    return resource;
  }

  private async reserve(
    { workspaceId, key }: { workspaceId: string; key: string },
    fingerprint: string,
  ): Promise<{ resourceId: string; created: boolean }> {
    const reservation = await this.database.idempotencyKey.upsert({
      where: { workspaceId_key: { workspaceId, key } },
      create: { workspaceId, key, fingerprint, resourceId: newId() },
      // With something to update, Prisma sends one atomic INSERT … ON CONFLICT.
      update: { key },
    });
    if (reservation.fingerprint === fingerprint) return reservation;
    throw new InputError('This Idempotency-Key was used for a different request. Use a new key.');
  }
}
