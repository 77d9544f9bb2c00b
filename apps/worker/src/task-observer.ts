import { WorkerHost } from '@nestjs/bullmq';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import type { Job, Worker } from 'bullmq';
import { notify } from '#platform/database/notifications.js';
import { Pool } from '#platform/database/pool.js';
import { log } from '#platform/logging/log.js';
import { TASK_TIMES_TOPIC, type TaskTime } from '#platform/queues/task-times.js';

const SEND_EVERY_MS = 1000;
/** As many as fit in one notification. */
const MAX_BATCH = 200;
const REPEAT_ERROR_MS = 10_000;

type Task = Job<{ jobId?: string; modelId?: string }>;

/** Logs and times the tasks of every processor. */
@Injectable()
export class TaskObserver implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly times: TaskTime[] = [];
  private timer?: NodeJS.Timeout;
  private lastErrorAt = 0;

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly pool: Pool,
  ) {}

  onApplicationBootstrap(): void {
    for (const { instance } of this.discovery.getProviders()) {
      if (instance instanceof WorkerHost) this.observe(instance.worker as Worker);
    }
    this.timer = setInterval(() => this.send(), SEND_EVERY_MS);
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private observe(worker: Worker): void {
    worker.on('completed', (task: Task) => this.record(task));
    worker.on('failed', (task: Task | undefined, error) => task && this.record(task, error));
    worker.on('error', (err) => {
      // During an outage, every reconnection of every queue fails.
      if (Date.now() - this.lastErrorAt < REPEAT_ERROR_MS) return;
      this.lastErrorAt = Date.now();
      log.warn({ err, queue: worker.name }, 'The queue failed');
    });
  }

  private record({ queueName: queue, name, data, processedOn = Date.now() }: Task, err?: Error): void {
    const ms = Date.now() - processedOn;
    const fields = { queue, task: name, jobId: data.jobId, modelId: data.modelId, ms };
    if (err) log.warn({ ...fields, err }, 'Task failed');
    else log.info(fields, 'Task done');
    if (this.times.push([queue, err ? 'failed' : 'completed', ms]) === MAX_BATCH) this.send();
  }

  private send(): void {
    if (this.times.length === 0) return;
    // Timings are not worth keeping through an outage.
    notify(this.pool, TASK_TIMES_TOPIC, JSON.stringify(this.times.splice(0))).catch(() => undefined);
  }
}
