import { stat } from 'node:fs/promises';
import { MessageChannel } from 'node:worker_threads';
import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import type { PredictQuery } from '#contracts/models.js';
import type { RowsRequest } from '#ingest/prediction/predict-rows.js';
import { type LoadedModel, openModel } from '#platform/models/model-cache.js';
import { FileLimits } from '../datasets/file-limits.js';
import { ModelReports } from './model-reports.js';
import { ModelsService } from './models.service.js';
import { answerRequest, readRequest } from './rows-request.js';
import { sendWritten } from './send-written.js';

/** What the event loop answers by itself: about a millisecond, which a thread's round trip would double. */
const INLINE = { bodyBytes: 2 ** 14, rows: 100, treeWalks: 20_000, explainedNodes: 10_000 };
/** From here on, a second thread pays for its start. */
const SHARED_FILE_BYTES = 2 ** 23;
/** Proxies refuse headers much past this. */
const MOST_HEADER_LENGTH = 3000;

function isQuick({ row: { summary } }: LoadedModel, { rows, explain, interval }: RowsRequest): boolean {
  if (interval !== undefined && summary.intervals === 'posterior') return false;
  if (explain && rows.length * summary.nodeCount > INLINE.explainedNodes) return false;
  return rows.length <= INLINE.rows && rows.length * summary.treeCount <= INLINE.treeWalks;
}

function headerJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

@Injectable()
export class Predictor {
  constructor(
    private readonly models: ModelsService,
    private readonly reports: ModelReports,
    private readonly files: FileLimits,
  ) {}

  /** The reply as JSON text. */
  async answerRows(model: LoadedModel, body: Buffer): Promise<string | Uint8Array> {
    const request = body.length <= INLINE.bodyBytes ? readRequest(body) : undefined;
    if (request?.interval !== undefined) await this.reports.attachInterval(model);
    if (request && isQuick(model, request)) return answerRequest(openModel(model), request);
    const reply = await this.models.tasks.run('answerBody', {
      model,
      body,
      lacksInterval: this.reports.lacksInterval(model),
    });
    if (reply) return reply;
    await this.reports.attachInterval(model);
    return this.answerRows(model, body);
  }

  async sendFile(model: LoadedModel, source: string, query: PredictQuery, response: Response): Promise<void> {
    const { keep, interval, explain, trees, ...options } = query;
    if (interval !== undefined) await this.reports.attachInterval(model);
    const request = {
      keep,
      interval,
      explain: explain === 'true',
      trees,
      options,
      limits: this.files.limits,
    };
    await sendWritten(response, async (path) => {
      // Explanations stay on one thread, which counts their rows against the limit.
      const isShared = !request.explain && (await stat(source)).size >= SHARED_FILE_BYTES;
      const channel = isShared ? new MessageChannel() : undefined;
      const port = channel?.port1;
      const answering = this.models.tasks.run(
        'answerFile',
        { model, source, path, request, port },
        { transfer: port && [port] },
      );
      if (channel) {
        // The reader does whatever its partner does not.
        this.models.tasks
          .run('helpWithFile', { model, request, port: channel.port2 }, { transfer: [channel.port2] })
          .catch(() => undefined);
      }
      const { legend, findings } = await answering;
      response.attachment('predictions.csv').set('Coppice-Finding-Count', String(findings.length));
      while (headerJson(findings).length > MOST_HEADER_LENGTH) findings.pop();
      response.set('Coppice-Findings', headerJson(findings));
      if (legend.interval) response.set('Coppice-Interval', headerJson(legend.interval));
      if (legend.explanation) response.set('Coppice-Explanation', headerJson(legend.explanation));
    });
  }
}
