import { createHash, randomBytes } from 'node:crypto';
import { InputError } from '#engine/table/input-error.js';
import type { Database } from '../database/database.js';
import type { ApiKey } from '../database/generated/client.js';
import { notify } from '../database/notifications.js';

/** Owns whatever is made while the service has no keys. */
export const DEFAULT_WORKSPACE = 'default';
export const KEYS_TOPIC = 'keys';

export interface KeyRequest {
  workspace: string;
  name: string;
  requestsPerMinute?: number;
}

/** A secret is 256 random bits, so a slow password hash would add nothing. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export class KeyStore {
  constructor(private readonly database: Database) {}

  /** Creates the workspace too, if it is new. The secret cannot be had again. */
  async create({ workspace, name, requestsPerMinute }: KeyRequest): Promise<{ id: string; secret: string }> {
    const id = randomBytes(6).toString('hex');
    const secret = `coppice_${id}_${randomBytes(32).toString('hex')}`;
    await this.database.$transaction(async (transaction) => {
      await transaction.workspace.createMany({ data: { id: workspace }, skipDuplicates: true });
      await transaction.apiKey.create({
        data: { id, workspaceId: workspace, name, requestsPerMinute, hash: hashSecret(secret) },
      });
      await notify(transaction, KEYS_TOPIC);
    });
    return { id, secret };
  }

  list(): Promise<ApiKey[]> {
    return this.database.apiKey.findMany({ orderBy: { createdAt: 'asc' } });
  }

  async revoke(id: string): Promise<void> {
    await this.database.$transaction(async (transaction) => {
      const key = await transaction.apiKey.findUnique({ where: { id } });
      if (!key) throw new InputError('There is no key with that id. `coppice keys list` shows the ids.');
      await transaction.apiKey.update({ where: { id }, data: { revokedAt: key.revokedAt ?? new Date() } });
      await notify(transaction, KEYS_TOPIC);
    });
  }
}
