import { Processor, WorkerHost } from '@nestjs/bullmq';
import type { Provider } from '@nestjs/common';
import type { Job } from 'bullmq';
import type { FitQueue, TaskMessage } from '#platform/jobs/task-queues.js';
import type { Settings } from '#platform/settings/settings.js';
import { TaskRunner } from './task-runner.js';

/** How often a worker shows that it lives, and looks for lost work. */
export const pulseMs = ({ lockMs }: Settings): number => Math.ceil(lockMs / 4);

/** A provider whose token is the queue's name. BullMQ takes its options when the class is declared. */
function fitProcessor(queue: FitQueue, concurrency: number, settings: Settings): Provider {
  @Processor(queue, {
    concurrency,
    lockDuration: settings.lockMs,
    stalledInterval: pulseMs(settings),
    // Postgres counts the attempts, since a task stalls also when its neighbour kills the worker.
    maxStalledCount: 1_000_000,
    autorun: false,
  })
  class FitProcessor extends WorkerHost {
    constructor(private readonly runner: TaskRunner) {
      super();
    }

    process({ data }: Job<TaskMessage>): Promise<void> {
      return this.runner.run(data);
    }
  }
  return { provide: queue, useClass: FitProcessor };
}

/** Short tasks are fetched ahead, so that no thread waits for the queue. Long ones stay there for any worker. */
export function fitProcessors(settings: Settings): Provider[] {
  const { threads } = settings;
  return [fitProcessor('fit', threads, settings), fitProcessor('quick-fit', 2 * threads + 1, settings)];
}
