import { getQueueToken } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { Queue } from 'bullmq';
import { collectDefaultMetrics, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import { Notifications } from '#platform/database/notifications.js';
import { QUEUE_NAMES } from '#platform/queues/queue-names.js';
import { TASK_TIMES_TOPIC, type TaskTime } from '#platform/queues/task-times.js';

@Injectable()
export class Metrics {
  readonly registry = new Registry();

  readonly requestSeconds = new Histogram({
    name: 'coppice_http_request_duration_seconds',
    help: 'Time to answer a request, in this process.',
    labelNames: ['method', 'route', 'status'],
    buckets: exponentialBuckets(0.001, 4, 9),
    registers: [this.registry],
  });

  private readonly taskSeconds = new Histogram({
    name: 'coppice_task_duration_seconds',
    help: 'Time to run a queued task, on any worker.',
    labelNames: ['queue', 'outcome'],
    buckets: exponentialBuckets(0.004, 4, 9),
    registers: [this.registry],
  });

  private readonly queueDepth: Gauge = new Gauge({
    name: 'coppice_queue_depth',
    help: 'Tasks in each queue. Absent while the queue cannot be reached.',
    labelNames: ['queue', 'state'],
    registers: [this.registry],
    collect: () => this.countTasks().catch(() => this.queueDepth.reset()),
  });

  constructor(
    private readonly modules: ModuleRef,
    notifications: Notifications,
  ) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    notifications.subscribe(TASK_TIMES_TOPIC, (payload = '[]') => {
      for (const [queue, outcome, ms] of JSON.parse(payload) as TaskTime[]) {
        this.taskSeconds.observe({ queue, outcome }, ms / 1000);
      }
    });
  }

  private async countTasks(): Promise<void> {
    for (const name of QUEUE_NAMES) {
      const queue = this.modules.get<Queue>(getQueueToken(name), { strict: false });
      const counts = await queue.getJobCounts('waiting', 'prioritized', 'active', 'delayed');
      this.queueDepth.set({ queue: name, state: 'waiting' }, counts.waiting + counts.prioritized);
      this.queueDepth.set({ queue: name, state: 'active' }, counts.active);
      this.queueDepth.set({ queue: name, state: 'delayed' }, counts.delayed);
    }
  }
}
