import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { BlobStore } from '#platform/blobs/blob-store.js';
import { Database } from '#platform/database/database.js';
import { log } from '#platform/logging/log.js';

const INTERVAL_MS = 10 * 60_000;
const PENDING_BLOB_SECONDS = 3600;
const IDEMPOTENCY_KEY_MS = 24 * 3_600_000;

/** Deletes what a crash left half written, and idempotency keys past their day. */
@Injectable()
export class Housekeeping implements OnApplicationBootstrap, OnModuleDestroy {
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
  ) {}

  onApplicationBootstrap(): void {
    this.timer = setInterval(() => void this.sweep(), INTERVAL_MS);
    void this.sweep();
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private async sweep(): Promise<void> {
    try {
      await this.blobs.sweep(PENDING_BLOB_SECONDS);
      const expired = { lt: new Date(Date.now() - IDEMPOTENCY_KEY_MS) };
      await this.database.idempotencyKey.deleteMany({ where: { createdAt: expired } });
    } catch (err) {
      log.warn({ err }, 'Could not clean up');
    }
  }
}
