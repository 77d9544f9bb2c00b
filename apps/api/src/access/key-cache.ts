import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Database } from '#platform/database/database.js';
import type { ApiKey } from '#platform/database/generated/client.js';
import { Notifications } from '#platform/database/notifications.js';
import { hashSecret, KEYS_TOPIC } from '#platform/keys/key-store.js';
import { log } from '#platform/logging/log.js';

/** Bounds how long a revoked key lives if its notification is lost. */
const REFRESH_MS = 10_000;

/** All keys in memory, so that admitting a request costs no query. */
@Injectable()
export class KeyCache implements OnModuleInit, OnModuleDestroy {
  private byHash = new Map<string, ApiKey>();
  private loading = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly notifications: Notifications,
  ) {}

  /** Revoked keys count, so that revoking the last one does not open the service. */
  get anyKeyExists(): boolean {
    return this.byHash.size > 0;
  }

  find(secret: string): ApiKey | undefined {
    const key = this.byHash.get(hashSecret(secret));
    return key?.revokedAt ? undefined : key;
  }

  async onModuleInit(): Promise<void> {
    this.notifications.subscribe(KEYS_TOPIC, () => this.refresh());
    this.timer = setInterval(() => this.refresh(), REFRESH_MS);
    await (this.loading = this.load());
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  /** Loads run in turn, so that an older list never replaces a newer one. */
  private refresh(): void {
    this.loading = this.loading
      .then(() => this.load())
      .catch((err: unknown) => log.warn({ err }, 'Could not refresh the keys'));
  }

  private async load(): Promise<void> {
    const keys = await this.database.apiKey.findMany();
    this.byHash = new Map(keys.map((key) => [key.hash, key]));
  }
}
