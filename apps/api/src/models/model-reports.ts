import { InjectQueue } from '@nestjs/bullmq';
import {
  ConflictException,
  Injectable,
  InternalServerErrorException,
  ServiceUnavailableException,
} from '@nestjs/common';
import type { Queue } from 'bullmq';
import { isFromFolds, reportKey, type ReportMessage, type ReportOrder } from '#contracts/report-orders.js';
import { InputError } from '#engine/table/input-error.js';
import { Notifications } from '#platform/database/notifications.js';
import { Pool } from '#platform/database/pool.js';
import type { LoadedModel } from '#platform/models/model-cache.js';
import type { ModelRow } from '#platform/models/model-store.js';
import { forgetFailure, readReport, reportsTopic } from '#platform/models/report-store.js';
import { notFound } from '../http/not-found.js';

/** Most reports are made within this, and so need no second request. */
const WAIT_MS = 1000;
const INTERVAL_WAIT_MS = 120_000;
/** Past this, a report is queued only when it is asked for again, so that abandoned ones cannot pile up. */
const MOST_WAITING = 100;

/** Gets stored reports, and has the workers make the others. */
@Injectable()
export class ModelReports {
  constructor(
    private readonly pool: Pool,
    private readonly notifications: Notifications,
    @InjectQueue('report') private readonly queue: Queue<ReportMessage>,
  ) {}

  /** The report as JSON text, or undefined while it is being made. Each request queues it again if it was lost. */
  async obtain(model: ModelRow, order: ReportOrder): Promise<string | undefined> {
    const key = reportKey(order);
    let wake = (): void => undefined;
    const saved = new Promise<void>((resolve) => (wake = resolve));
    const unsubscribe = this.notifications.subscribe(
      reportsTopic(model.id),
      (made = key) => made === key && wake(),
    );
    const timer = setTimeout(wake, WAIT_MS);
    try {
      const stored = await this.read(model.id, key);
      if (stored !== undefined) return stored;
      if (order.datasetId === undefined) await this.checkTrainingRows(model, order);
      const message = { modelId: model.id, order: JSON.stringify(order) };
      const jobId = `${model.id}_${isFromFolds(order) ? 'folds' : key}`;
      if ((await this.queue.getWaitingCount()) < MOST_WAITING)
        await this.queue.add(order.kind, message, { jobId });
      await saved;
      return await this.read(model.id, key);
    } finally {
      clearTimeout(timer);
      unsubscribe();
    }
  }

  /** An uploaded model has its intervals inside, or never will. */
  lacksInterval({ row, interval }: LoadedModel): boolean {
    return interval === undefined && row.summary.intervals === 'conformal' && row.jobId !== null;
  }

  async attachStoredInterval(model: LoadedModel): Promise<void> {
    const stored = this.lacksInterval(model) ? await readReport(this.pool, model.id, 'interval') : undefined;
    if (stored && 'json' in stored) model.interval = JSON.parse(stored.json) as string;
  }

  /** Waits for the folds to be refitted, if the job made no reports. */
  async attachInterval(model: LoadedModel): Promise<void> {
    for (const end = Date.now() + INTERVAL_WAIT_MS; this.lacksInterval(model);) {
      if (Date.now() > end)
        throw new ServiceUnavailableException(
          "The model's intervals are still being fitted. Try again shortly.",
        );
      const json = await this.obtain(model.row, { kind: 'interval' });
      if (json !== undefined) model.interval = JSON.parse(json) as string;
    }
  }

  private async read(modelId: string, key: string): Promise<string | undefined> {
    const stored = await readReport(this.pool, modelId, key);
    if (!stored || 'json' in stored) return stored?.json;
    await forgetFailure(this.pool, modelId, key);
    throw stored.status === 'refused'
      ? new InputError(stored.error)
      : new InternalServerErrorException(stored.error);
  }

  async checkDataset({ workspaceId }: ModelRow, datasetId: string): Promise<void> {
    const found = await this.pool.query('SELECT 1 FROM datasets WHERE id = $1 AND "workspaceId" = $2', [
      datasetId,
      workspaceId,
    ]);
    if (found.rowCount === 0) throw notFound('dataset', datasetId);
  }

  private async checkTrainingRows({ id, jobId }: ModelRow, { kind }: ReportOrder): Promise<void> {
    const found = await this.pool.query(
      `SELECT 1 FROM jobs WHERE id = $1 AND (EXISTS (SELECT 1 FROM datasets WHERE id = "datasetId")
         OR ($3 AND "modelId" = $2 AND "pruningPath" IS NOT NULL))`,
      [jobId, id, kind === 'pruning-path'],
    );
    if (found.rowCount !== 0) return;
    const cause = jobId === null ? 'This model was uploaded' : "This model's job or dataset has been deleted";
    const wayOut =
      kind === 'pruning-path' || kind === 'interval'
        ? 'Run the job again.'
        : 'Give ?datasetId= to use other rows.';
    throw new ConflictException(`${cause}, so its training rows are not here. ${wayOut}`);
  }
}
