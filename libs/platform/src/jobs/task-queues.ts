import { InjectQueue } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import { Queue } from 'bullmq';
import type { Run } from '#engine/tune/run/run.js';
import type { Task } from '#engine/tune/run/tasks.js';
import { log } from '../logging/log.js';

/** Short tasks have a queue of their own, so that long ones cannot take every slot of a worker. */
export type FitQueue = 'fit' | 'quick-fit';

const LONGEST_QUICK_SECONDS = 2;

export interface TaskMessage {
  readonly jobId: string;
  readonly key: string;
}

export interface Routed extends TaskMessage {
  readonly queue: FitQueue;
  /** Lower goes first. */
  readonly priority: number;
}

export const messageId = ({ jobId, key }: TaskMessage): string => `${jobId}_${key}`;

/** The less work a job has had, the sooner its tasks run, so a small job passes a large one. */
export function route(jobId: string, { key, seconds, work }: Task, { state, plan }: Run): Routed {
  const hasDeadline = plan.request.search.timeLimitSeconds !== undefined;
  const isUrgent = hasDeadline && (state.phase !== 'search' || state.timeIsUp === true);
  const served = Object.values(state.pace).reduce((sum, { measured }) => sum + measured, 0);
  return {
    jobId,
    key,
    queue: isUrgent || seconds < LONGEST_QUICK_SECONDS ? 'quick-fit' : 'fit',
    // A final fit that starts early is the longest task left.
    priority:
      isUrgent || (work.kind === 'model' && state.phase === 'search')
        ? 1
        : 2 + Math.floor(Math.log2(1 + served)),
  };
}

@Injectable()
export class TaskQueues {
  constructor(
    @InjectQueue('fit') private readonly fit: Queue<TaskMessage>,
    @InjectQueue('quick-fit') private readonly quickFit: Queue<TaskMessage>,
  ) {}

  /** A task that is still queued is not queued twice. It never fails, since the sweep queues what it misses. */
  async send(tasks: readonly Routed[]): Promise<void> {
    try {
      // On Postgres, `addBulk` costs more than a few of these.
      for (const { jobId, key, queue, priority } of tasks) {
        const options = { jobId: messageId({ jobId, key }), priority };
        await (queue === 'fit' ? this.fit : this.quickFit).add(key, { jobId, key }, options);
      }
    } catch (err) {
      log.warn({ err }, 'Could not queue tasks');
    }
  }
}
