import { Processor, WorkerHost } from '@nestjs/bullmq';
import type { OnModuleDestroy, Provider } from '@nestjs/common';
import type { Job } from 'bullmq';
import type { ReportMessage, ReportOrder } from '#contracts/report-orders.js';
import type { Settings } from '#platform/settings/settings.js';
import { pulseMs } from '../jobs/fit-processors.js';
import { isRaised, newStopFlag, raise } from '../jobs/stop-flag.js';
import { ReportMaker } from './report-maker.js';

/** BullMQ takes its options when the class is declared. */
export function reportProcessor(settings: Settings): Provider {
  @Processor('report', {
    concurrency: 2 * settings.threads,
    lockDuration: settings.lockMs,
    stalledInterval: pulseMs(settings),
  })
  class ReportProcessor extends WorkerHost implements OnModuleDestroy {
    private readonly stop = newStopFlag();
    /** Each ends the wait for one report. */
    private readonly releases = new Set<() => void>();

    constructor(private readonly maker: ReportMaker) {
      super();
    }

    async process({ data }: Job<ReportMessage>): Promise<void> {
      if (isRaised(this.stop)) return;
      let release = (): void => undefined;
      const released = new Promise<void>((resolve) => this.releases.add((release = resolve)));
      const making = this.maker.makeOnRequest(data.modelId, JSON.parse(data.order) as ReportOrder, this.stop);
      await Promise.race([making, released]).finally(() => this.releases.delete(release));
    }

    /** Leaves at once. Whoever still wants a report asks again, which queues it for another worker. */
    onModuleDestroy(): void {
      raise(this.stop);
      for (const release of this.releases) release();
    }
  }
  return ReportProcessor;
}
