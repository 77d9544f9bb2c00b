import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { InputError } from '#engine/table/input-error.js';
import { problemBytes } from '#engine/tune/memory.js';
import type { SharedProblem } from '#engine/tune/prepare/shared-problem.js';
import type { Plan } from '#engine/tune/request/plan.js';
import { Pool } from '#platform/database/pool.js';
import { planOf } from '#platform/jobs/stored-plan.js';
import { Settings } from '#platform/settings/settings.js';
import { type ThreadModule, Threads } from '#platform/threads/threads.js';
import { problemCacheOptions } from './problem-cache.js';
import type * as Tasks from './thread-tasks.js';
import { ThreadGate } from './thread-gate.js';

export interface JobSource {
  readonly jobId: string;
  readonly plan: Plan;
  /** Equal for jobs that differ only in what they try, so that they share the prepared table and its bins. */
  readonly problemKey: string;
}

const REMEMBERED_JOBS = { max: 64, ttl: 60_000, ttlAutopurge: true, ignoreFetchAbort: true };

/** Each job's plan and prepared table, loaded once for all of this worker's threads. */
@Injectable()
export class Problems {
  private readonly tasks: ThreadModule<typeof Tasks>;
  private readonly sources = new LRUCache<string, JobSource>({
    ...REMEMBERED_JOBS,
    fetchMethod: (jobId) => this.readSource(jobId),
  });
  private readonly problems: LRUCache<string, SharedProblem>;
  private readonly preparing = new Map<string, Promise<SharedProblem>>();

  constructor(
    private readonly pool: Pool,
    private readonly gate: ThreadGate,
    settings: Settings,
    threads: Threads,
  ) {
    this.tasks = threads.module(new URL('./thread-tasks.js', import.meta.url));
    this.problems = new LRUCache({
      ...problemCacheOptions(settings),
      onInsert: ({ bytes }) => (gate.sharedBytes += bytes),
      dispose: ({ bytes }) => (gate.sharedBytes -= bytes),
    });
  }

  source(jobId: string): Promise<JobSource> {
    return this.sources.forceFetch(jobId);
  }

  /**
   * Cheap to post to a thread, where `openProblem` takes it.
   * @param beforePreparing Runs only if this call is the one that prepares the table.
   */
  async load(jobId: string, beforePreparing?: () => Promise<void>): Promise<SharedProblem> {
    const source = await this.source(jobId);
    const key = source.problemKey;
    const known = this.problems.get(key) ?? this.preparing.get(key);
    if (known) return known;
    const preparing = this.prepare(source, beforePreparing).finally(() => this.preparing.delete(key));
    this.preparing.set(key, preparing);
    return preparing;
  }

  private async prepare(
    { jobId, plan, problemKey: key }: JobSource,
    before?: () => Promise<void>,
  ): Promise<SharedProblem> {
    // The table as stored, and the rows of it that are used.
    const ticket = { jobId, bytes: 2 * problemBytes(plan.shape), isQuick: true };
    const problem = await this.gate.admit(ticket, async () => {
      await before?.();
      return this.tasks.run('prepareProblem', { jobId, request: plan.request, key });
    });
    this.problems.set(key, problem);
    return problem;
  }

  private async readSource(jobId: string): Promise<JobSource> {
    type Row = { request: unknown; plan: unknown };
    const row = (await this.pool.query<Row>('SELECT request, plan FROM jobs WHERE id = $1', [jobId])).rows.at(
      0,
    );
    if (!row) throw new InputError('The job has been deleted, and its folds with it.');
    const plan = planOf(row);
    const data = {
      ...plan.request,
      name: undefined,
      models: undefined,
      search: undefined,
      reports: undefined,
    };
    return { jobId, plan, problemKey: createHash('sha256').update(JSON.stringify(data)).digest('hex') };
  }
}
