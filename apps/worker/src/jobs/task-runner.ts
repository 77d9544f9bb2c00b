import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Outcome } from '#engine/tune/run/tasks.js';
import { Notifications } from '#platform/database/notifications.js';
import { Pool } from '#platform/database/pool.js';
import { Coordinator } from '#platform/jobs/coordinator.js';
import { isPassing } from '#platform/jobs/passing-errors.js';
import { putScratch } from '#platform/jobs/scratch-store.js';
import { messageId, type Routed, type TaskMessage } from '#platform/jobs/task-queues.js';
import { TASKS_DROPPED_TOPIC } from '#platform/jobs/topics.js';
import { log } from '#platform/logging/log.js';
import { type Claim, claim, closedAmong, MOST_ATTEMPTS, setAttempts } from './claims.js';
import { newStopFlag, raise, type StopFlag } from './stop-flag.js';
import { TaskExecutor } from './task-executor.js';
import { ThreadGate } from './thread-gate.js';

const RETRY_MS = 500;
/** A dropped task gets this long to heed its flag. Then its thread is ended, and loses its caches. */
const GRACE_MS = 1200;
const KILLER = `Its worker died or froze each of the ${MOST_ATTEMPTS} times that it ran, most likely for lack of memory.`;

export interface Held {
  readonly claim: Claim;
  readonly since: Date;
  readonly stop: StopFlag;
  readonly kill: AbortController;
  /** Whether nobody wants its outcome any more. */
  isDropped: boolean;
}

/** Takes a task from its message to its committed outcome. Every step of that is safe to repeat. */
@Injectable()
export class TaskRunner {
  readonly held = new Map<string, Held>();
  private isClosing = false;
  /** Each ends the wait for one task. */
  private readonly releases = new Set<() => void>();

  constructor(
    private readonly pool: Pool,
    private readonly coordinator: Coordinator,
    private readonly executor: TaskExecutor,
    private readonly gate: ThreadGate,
    notifications: Notifications,
  ) {
    notifications.subscribe(TASKS_DROPPED_TOPIC, () => {
      // The heartbeat looks again.
      this.stopDropped().catch(() => undefined);
    });
  }

  async run(message: TaskMessage): Promise<void> {
    const id = messageId(message);
    const isAtWork = (): boolean => this.held.get(id)?.isDropped === false;
    const claimed = isAtWork() ? undefined : await this.patiently(() => claim(this.pool, message));
    if (!claimed || isAtWork()) return;
    if (this.isClosing) return setAttempts(this.pool, claimed, claimed.attempts);
    if (claimed.elapsed === null) this.coordinator.nudge(claimed.jobId, 'started');
    const held: Held = {
      claim: claimed,
      since: new Date(),
      stop: newStopFlag(),
      kill: new AbortController(),
      isDropped: false,
    };
    this.held.set(id, held);
    const { stopAt } = claimed.task;
    const deadline =
      stopAt === undefined
        ? undefined
        : setTimeout(raise, 1000 * (stopAt - (claimed.elapsed ?? 0)), held.stop);
    let release = (): void => undefined;
    const released = new Promise<void>((resolve) => this.releases.add((release = resolve)));
    try {
      await Promise.race([this.finish(held), released]);
    } finally {
      clearTimeout(deadline);
      this.releases.delete(release);
      if (this.held.get(id) === held) this.held.delete(id);
    }
  }

  /** Stops the tasks that were cancelled, or that another worker has finished. */
  async stopDropped(): Promise<void> {
    const asked = new Map(this.held);
    for (const closed of await closedAmong(
      this.pool,
      [...asked.values()].map((held) => held.claim),
    )) {
      const held = asked.get(messageId(closed));
      if (held) this.drop(held);
    }
    this.gate.reconsider();
  }

  /** Gives up every task, without counting the attempt. Returns them, to be queued again. */
  async handBack(): Promise<Routed[]> {
    this.isClosing = true;
    const held = [...this.held.values()];
    for (const task of held) this.drop(task);
    for (const release of this.releases) release();
    await Promise.allSettled(held.map((task) => setAttempts(this.pool, task.claim, task.claim.attempts)));
    return held.map((task) => task.claim);
  }

  private drop(held: Held): void {
    if (!held.isDropped) setTimeout(() => held.kill.abort(), GRACE_MS).unref();
    held.isDropped = true;
    raise(held.stop);
  }

  private async finish(held: Held): Promise<void> {
    const { jobId, key } = held.claim;
    const outcome = await this.outcomeOf(held);
    if (outcome && held.isDropped) this.executor.discard(outcome);
    if (!outcome || held.isDropped) return;
    await this.patiently(() => this.coordinator.submit(jobId, { type: 'outcome', key, outcome }));
  }

  private async outcomeOf(held: Held): Promise<Outcome | undefined> {
    const { jobId, key, attempts } = held.claim;
    if (attempts >= MOST_ATTEMPTS) return { error: KILLER, killedWorkers: true };
    try {
      const done = await this.patiently(() => this.executor.execute(held.claim, held.stop, held.kill.signal));
      if (done && 'result' in done.outcome)
        await this.patiently(() => putScratch(this.pool, held.claim, done.scratch));
      return done?.outcome;
    } catch (err) {
      if (!held.isDropped) log.warn({ err, jobId, task: key }, 'A task threw');
      return { error: (err as Error).message };
    }
  }

  /** Waits out an outage, which is no fault of the task's. Undefined once the worker is closing. */
  private async patiently<Result>(attempt: () => Promise<Result>): Promise<Result | undefined> {
    while (!this.isClosing) {
      try {
        return await attempt();
      } catch (error) {
        if (!isPassing(error)) throw error;
        await sleep(RETRY_MS);
      }
    }
    return undefined;
  }
}
