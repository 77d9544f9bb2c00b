import { hostname } from 'node:os';
import { Injectable } from '@nestjs/common';
import { newId } from '#platform/database/ids.js';
import { Pool } from '#platform/database/pool.js';
import { Settings } from '#platform/settings/settings.js';
import { TaskRunner } from './task-runner.js';

const BEAT = `
  INSERT INTO workers (id, host, pid, threads, "memoryBytes", tasks, "seenAt", "expiresAt")
  VALUES ($1, $2, $3, $4, $5, $6, now(), now() + make_interval(secs => $7))
  ON CONFLICT (id) DO UPDATE SET tasks = excluded.tasks, "seenAt" = now(), "expiresAt" = excluded."expiresAt"`;

/** This worker's row, which tells the others that it lives and what it holds. */
@Injectable()
export class Presence {
  private readonly id = newId();

  constructor(
    private readonly pool: Pool,
    private readonly settings: Settings,
    private readonly runner: TaskRunner,
  ) {}

  async beat(): Promise<void> {
    const { threads, memoryBytes, lockMs } = this.settings;
    const tasks = [...this.runner.held.values()].map(({ claim: { jobId, key, task }, since }) => ({
      jobId,
      key,
      kind: task.work.kind,
      since,
    }));
    await this.pool.query(BEAT, [
      this.id,
      hostname(),
      process.pid,
      threads,
      memoryBytes,
      JSON.stringify(tasks),
      lockMs / 1000,
    ]);
  }

  async leave(): Promise<void> {
    await this.pool.query('DELETE FROM workers WHERE id = $1', [this.id]);
  }
}
