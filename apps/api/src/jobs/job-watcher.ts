import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Notifications } from '#platform/database/notifications.js';
import { jobTopic } from '#platform/jobs/topics.js';
import type { ResourceKey } from '../access/workspace.js';
import { type JobRow, JobRows } from './job-rows.js';

export interface Watch {
  /** After this long, the watch ends. */
  readonly seconds?: number;
  /** Without a change, it looks again after this long. */
  readonly quietSeconds?: number;
  /** Ends the watch when the caller has gone. */
  readonly signal?: AbortSignal;
  /** Whether a change that left the job in this status is worth a look. */
  readonly matters?: (status: string) => boolean;
}

/** Waits on jobs through the process's one listening connection, without polling. */
@Injectable()
export class JobWatcher implements OnModuleDestroy {
  private readonly endings = new Set<() => void>();

  constructor(
    private readonly notifications: Notifications,
    private readonly rows: JobRows,
  ) {}

  /** Yields the job at once, and then after each change. Changes while the caller is busy count as one. */
  async *changes(
    key: ResourceKey,
    { seconds, quietSeconds, signal, matters = () => true }: Watch,
  ): AsyncGenerator<JobRow> {
    let hasChanged: boolean;
    let hasEnded = signal?.aborted ?? false;
    let wake = (): void => undefined;
    const change = (): void => {
      hasChanged = true;
      wake();
    };
    const end = (): void => {
      hasEnded = true;
      wake();
    };
    const unsubscribe = this.notifications.subscribe(jobTopic(key.id), (status) => {
      if (status === undefined || matters(status)) change();
    });
    const deadline = seconds === undefined ? undefined : setTimeout(end, 1000 * seconds);
    const reminder = quietSeconds === undefined ? undefined : setInterval(change, 1000 * quietSeconds);
    signal?.addEventListener('abort', end);
    this.endings.add(end);
    try {
      do {
        hasChanged = false;
        yield await this.rows.get(key);
        if (!hasChanged && !hasEnded) await new Promise<void>((resolve) => (wake = resolve));
      } while (!hasEnded);
    } finally {
      unsubscribe();
      clearTimeout(deadline);
      clearInterval(reminder);
      signal?.removeEventListener('abort', end);
      this.endings.delete(end);
    }
  }

  onModuleDestroy(): void {
    for (const end of this.endings) end();
  }
}
