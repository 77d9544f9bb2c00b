import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { MessagePort } from 'node:worker_threads';
import type { DownloadQuery } from '#contracts/models.js';
import { exportModel } from '#engine/export/export-model.js';
import type { DecisionRule } from '#engine/metrics/confusion.js';
import { readModelJson } from '#engine/model/format/read-json.js';
import { modelJson } from '#engine/model/format/write-json.js';
import { AnswerLines } from '#ingest/prediction/answer-lines.js';
import { type FileRequest, type PredictedFile, predictFile } from '#ingest/prediction/predict-file.js';
import { openModel, type SharedModel } from '#platform/models/model-cache.js';
import { type StagedModel, stageModel } from '#platform/models/model-store.js';
import { Moved } from '#platform/threads/moved.js';
import { threadBlobs } from '#platform/threads/thread-context.js';
import { answerRequest, readRequest } from './rows-request.js';
import { delegateTo, serve } from './scoring-partner.js';

const BUFFER_BYTES = 2 ** 20;

const into = (path: string): NodeJS.WritableStream =>
  createWriteStream(path, { highWaterMark: BUFFER_BYTES });

export async function readAndStage(path: string): Promise<DecisionRule & { staged: StagedModel }> {
  const model = await readModelJson(createReadStream(path, { highWaterMark: BUFFER_BYTES }));
  return {
    staged: await stageModel(threadBlobs, model),
    positiveClass: model.positiveClass,
    threshold: model.threshold,
  };
}

export async function writeModel({
  model,
  path,
  format,
  prefix,
}: DownloadQuery & { model: SharedModel; path: string }): Promise<void> {
  const opened = openModel(model);
  await pipeline(format === 'json' ? modelJson(opened) : exportModel(opened, format, { prefix }), into(path));
}

/** Null if the request wants intervals, and those have yet to be fetched. */
export function answerBody({
  model,
  body,
  lacksInterval,
}: {
  model: SharedModel;
  body: Uint8Array;
  lacksInterval: boolean;
}): Moved<Uint8Array> | null {
  const request = readRequest(body);
  if (lacksInterval && request.interval !== undefined) return null;
  const reply = new TextEncoder().encode(answerRequest(openModel(model), request));
  return new Moved(reply, [reply.buffer]);
}

interface FileTask {
  readonly model: SharedModel;
  readonly source: string;
  readonly path: string;
  readonly request: FileRequest;
  /** To a thread that runs `helpWithFile`. */
  readonly port?: MessagePort;
}

export async function answerFile({
  model,
  source,
  path,
  request,
  port,
}: FileTask): Promise<Pick<PredictedFile, 'legend'> & { findings: object[] }> {
  try {
    const predicted = await predictFile(openModel(model), source, request, port && delegateTo(port));
    await pipeline(predicted.chunks, into(path));
    return { legend: predicted.legend, findings: predicted.findings() };
  } finally {
    port?.close();
  }
}

export function helpWithFile({
  model,
  request,
  port,
}: Pick<FileTask, 'model' | 'request'> & { port: MessagePort }): Promise<void> {
  return serve(port, (batch) => new AnswerLines(openModel(model), request).of(batch));
}
