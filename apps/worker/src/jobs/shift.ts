import { WorkerHost } from '@nestjs/bullmq';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { TaskQueues } from '#platform/jobs/task-queues.js';
import { log } from '#platform/logging/log.js';
import { Settings } from '#platform/settings/settings.js';
import { pulseMs } from './fit-processors.js';
import { Presence } from './presence.js';
import { Sweep } from './sweep.js';
import { TaskRunner } from './task-runner.js';

/** A worker's life: it signs in and takes tasks, keeps a pulse, and hands its tasks back when it leaves. */
@Injectable()
export class Shift implements OnApplicationBootstrap, OnModuleDestroy {
  private timer?: NodeJS.Timeout;
  private pulsing?: Promise<void>;

  constructor(
    @Inject('fit') private readonly fit: WorkerHost,
    @Inject('quick-fit') private readonly quickFit: WorkerHost,
    private readonly runner: TaskRunner,
    private readonly presence: Presence,
    private readonly sweep: Sweep,
    private readonly queues: TaskQueues,
    private readonly settings: Settings,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.pulse(true);
    for (const { worker } of [this.fit, this.quickFit]) {
      worker.run().catch((err: unknown) => log.error({ err, queue: worker.name }, 'Stopped taking tasks'));
    }
    this.timer = setInterval(() => {
      this.pulsing ??= this.pulse(false).finally(() => (this.pulsing = undefined));
    }, pulseMs(this.settings));
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.timer);
    const closing = [this.fit, this.quickFit].map(({ worker }) => worker.close());
    const tasks = await this.runner.handBack();
    await Promise.allSettled([...closing, this.pulsing]);
    await Promise.allSettled([this.presence.leave(), this.queues.send(tasks)]);
  }

  private async pulse(isJoining: boolean): Promise<void> {
    try {
      await this.presence.beat();
      await this.runner.stopDropped();
      await this.sweep.run(pulseMs(this.settings), isJoining);
    } catch (err) {
      log.warn({ err }, 'Could not sweep');
    }
  }
}
