import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '#platform/settings/settings.js';
import { Threads } from '#platform/threads/threads.js';

/**
 * Threads that end with their task, and so give back what a large table took before its job needs the
 * memory. Each module that provides them has its own, so that a plan never waits behind an upload.
 */
@Injectable()
export class PassingThreads extends Threads implements OnModuleDestroy {
  constructor(settings: Settings) {
    super(settings, { minThreads: 0, maxThreads: 2, idleTimeout: 0 });
  }

  onModuleDestroy(): Promise<void> {
    return this.close();
  }
}
