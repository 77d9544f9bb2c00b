import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { isOpen, type JobStatus } from '#contracts/jobs.js';
import { Run } from '#engine/tune/run/run.js';
import { hasEnded } from '#engine/tune/run/state.js';
import { type RunEvent, step } from '#engine/tune/run/step.js';
import { BlobStore } from '../blobs/blob-store.js';
import { notify } from '../database/notifications.js';
import { Pool, type Queryable } from '../database/pool.js';
import { log } from '../logging/log.js';
import { Settings } from '../settings/settings.js';
import { deliver } from './deliveries.js';
import { isPassing } from './passing-errors.js';
import { deleteScratch } from './scratch-store.js';
import { catchUp, type Known, type LockedJob, lockJob, writeStep } from './step-store.js';
import { route, type Routed, TaskQueues } from './task-queues.js';
import { jobTopic, TASKS_DROPPED_TOPIC } from './topics.js';

/** `started`: a worker has begun a task. `tick`: nothing has happened, but time or workers may have changed. */
export type JobEvent = RunEvent | { readonly type: 'started' | 'tick' };

interface Batch {
  readonly events: JobEvent[];
  readonly done: Promise<void>;
}

interface Stepped {
  readonly run: Run;
  readonly known: Known;
  readonly status: JobStatus;
  readonly added: readonly Routed[];
}

const REMEMBERED = { max: 64, ttl: 60_000, ttlAutopurge: true };
const isRunEvent = (event: JobEvent): event is RunEvent => event.type !== 'started' && event.type !== 'tick';

/** Steps jobs, each under a lock on its row. Any process may step any job, and none owns one. */
@Injectable()
export class Coordinator implements OnApplicationShutdown {
  /** By job: the events that wait for the step under way, to share the next one. */
  private readonly waiting = new Map<string, Batch>();
  private readonly lastStep = new Map<string, Promise<unknown>>();
  private readonly known = new LRUCache<string, Known>(REMEMBERED);
  private readonly alarms = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly pool: Pool,
    private readonly blobs: BlobStore,
    private readonly queues: TaskQueues,
    private readonly settings: Settings,
  ) {}

  /** Resolves once the event is committed, or the job is found gone. Repeating an event is harmless. */
  submit(jobId: string, event: JobEvent): Promise<void> {
    const batch = this.waiting.get(jobId) ?? this.schedule(jobId);
    batch.events.push(event);
    return batch.done;
  }

  /** For an event that the sweep makes up for if it is lost. */
  nudge(jobId: string, type: 'started' | 'tick' = 'tick'): void {
    this.submit(jobId, { type }).catch((err: unknown) => log.warn({ err, jobId }, 'Could not step a job'));
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.lastStep.values());
    for (const alarm of this.alarms.values()) clearTimeout(alarm);
  }

  private schedule(jobId: string): Batch {
    const events: JobEvent[] = [];
    const done = (this.lastStep.get(jobId) ?? Promise.resolve()).then(() => {
      this.waiting.delete(jobId);
      return this.stepOrFail(jobId, events);
    });
    const settled = Promise.allSettled([done]).then(() => {
      if (this.lastStep.get(jobId) === settled) this.lastStep.delete(jobId);
    });
    this.lastStep.set(jobId, settled);
    this.waiting.set(jobId, { events, done });
    return { events, done };
  }

  /** A step that throws would throw each time it was tried again, so its job fails instead of hanging. */
  private async stepOrFail(jobId: string, events: readonly JobEvent[]): Promise<void> {
    try {
      await this.step(jobId, events);
    } catch (err) {
      if (isPassing(err)) throw err;
      log.error({ err, jobId }, 'A step failed');
      await this.step(jobId, [
        { type: 'fault', error: `The search could not go on: ${(err as Error).message}` },
      ]);
    }
  }

  private async step(jobId: string, events: readonly JobEvent[]): Promise<void> {
    // A step changes what is known in place, so it is known again only after the commit.
    const before = this.known.get(jobId);
    this.known.delete(jobId);
    const stepped = await this.pool.withClient(async (client) => {
      // A process that freezes here must not hold the job's lock for ever.
      await client.query(`BEGIN; SET LOCAL idle_in_transaction_session_timeout = ${this.settings.lockMs}`);
      const job = await lockJob(client, jobId);
      const result = job && (await this.advance(client, job, await catchUp(client, job, before), events));
      await client.query('COMMIT');
      return result;
    });
    clearTimeout(this.alarms.get(jobId));
    this.alarms.delete(jobId);
    if (stepped) this.afterCommit(jobId, stepped);
  }

  private async advance(
    client: Queryable,
    job: LockedJob,
    known: Known,
    events: readonly JobEvent[],
  ): Promise<Stepped> {
    const stateBefore = JSON.stringify(job.state);
    const run = new Run(known.plan, job.state, known.trials, known.tasks, {
      elapsed: job.elapsed ?? 0,
      cores: job.cores,
    });
    step(run, events.filter(isRunEvent));
    for (const delivery of run.deliveries) await deliver({ client, blobs: this.blobs, job, run }, delivery);

    const hasBegun =
      job.status === 'running' || events.some(({ type }) => type === 'started' || type === 'outcome');
    const status = hasEnded(run.state) ? (run.state.phase as JobStatus) : hasBegun ? 'running' : 'queued';
    const added = [...run.addedTasks].map((task) => route(job.id, task, run));
    const changes = added.length + run.closedTasks.size + run.changedTrials.size;
    if (changes > 0 || status !== job.status || JSON.stringify(run.state) !== stateBefore) {
      await writeStep(client, job, run, status, added);
      await notify(client, jobTopic(job.id), status);
      if (run.hasDropped) await notify(client, TASKS_DROPPED_TOPIC);
      known.revision = job.revision + 1;
    }
    if (status !== job.status) log.info({ jobId: job.id, status }, 'Job changed status');
    return { run, known, status, added };
  }

  private afterCommit(jobId: string, { run, known, status, added }: Stepped): void {
    void this.queues.send(added);
    if (!isOpen(status)) return void deleteScratch(this.pool, jobId);
    if (run.spentTrials.size > 0) void deleteScratch(this.pool, jobId, [...run.spentTrials]);
    this.known.set(jobId, known);
    if (status === 'running' && run.wakeAt !== undefined) {
      const alarm = setTimeout(() => this.nudge(jobId), 1000 * (run.wakeAt - run.now.elapsed));
      this.alarms.set(jobId, alarm);
    }
  }
}
