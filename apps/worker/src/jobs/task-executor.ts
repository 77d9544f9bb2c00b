import { Injectable } from '@nestjs/common';
import { MODEL_REPORTS } from '#engine/tune/run/clock.js';
import type { Outcome } from '#engine/tune/run/tasks.js';
import { BlobStore } from '#platform/blobs/blob-store.js';
import { Pool } from '#platform/database/pool.js';
import { type ThreadModule, Threads } from '#platform/threads/threads.js';
import { ReportMaker } from '../reports/report-maker.js';
import { type Claim, setAttempts, SHARED_ATTEMPTS } from './claims.js';
import { Problems } from './problems.js';
import { isRaised, type StopFlag } from './stop-flag.js';
import { ThreadGate } from './thread-gate.js';
import type * as Tasks from './thread-tasks.js';

/** Does a task's work on a thread. */
@Injectable()
export class TaskExecutor {
  private readonly tasks: ThreadModule<typeof Tasks>;

  constructor(
    private readonly pool: Pool,
    private readonly blobs: BlobStore,
    private readonly problems: Problems,
    private readonly gate: ThreadGate,
    private readonly reports: ReportMaker,
    threads: Threads,
  ) {
    this.tasks = threads.module(new URL('./thread-tasks.js', import.meta.url));
  }

  async execute(claim: Claim, stop: StopFlag, signal: AbortSignal): Promise<Tasks.Done> {
    const { jobId, task, attempts, priority, queue } = claim;
    const { work, bytes } = task;
    const isAlone = attempts >= SHARED_ATTEMPTS;
    const ticket = { jobId, bytes, priority, isQuick: queue === 'quick-fit', isAlone, stop };
    // A suspect's attempt counts only while its own work runs, and not while it waits behind the culprit.
    const count = async (runs: number): Promise<void> => {
      if (isAlone) await setAttempts(this.pool, claim, attempts + runs);
    };
    if (work.kind === 'reports') {
      if (isAlone) await this.gate.admit(ticket, () => count(1));
      return this.makeReports(claim, stop);
    }
    const { plan } = await this.problems.source(jobId);
    const problem = await this.problems.load(jobId, () => count(1));
    await count(0);
    return this.gate.admit(ticket, async () => {
      await count(1);
      if (isRaised(stop) && work.kind !== 'model') return { outcome: { stopped: true }, scratch: [] };
      return this.tasks.run('work', { jobId, plan, problem, work, stop }, { signal });
    });
  }

  /** Deletes what a task stored for nothing. */
  discard(outcome: Outcome): void {
    const { result } = outcome as { result?: { stored?: { blobId?: string } } | null };
    if (result?.stored?.blobId) void this.blobs.discard([result.stored.blobId]);
  }

  private async makeReports({ jobId, modelId, priority, queue }: Claim, stop: StopFlag): Promise<Tasks.Done> {
    const { reports } = (await this.problems.source(jobId)).plan.request;
    const kinds = MODEL_REPORTS.filter((kind) => reports.includes(kind));
    const turn = { stop, priority, isQuick: queue === 'quick-fit' };
    if (modelId !== null) await this.reports.makeFromFolds(modelId, [...kinds, 'interval'], turn);
    return { outcome: { result: null }, scratch: [] };
  }
}
