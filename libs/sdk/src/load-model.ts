import { createReadStream } from 'node:fs';
import type { PredictReply, PredictRequest } from '#client/types.js';
import { validate } from '#contracts/validate.js';
import { answerOptionsSchema } from '#engine/explain/schemas/answer.js';
import { readModelJson } from '#engine/model/format/read-json.js';
import type { Model } from '#engine/model/model.js';
import { predictRows } from '#ingest/prediction/predict-rows.js';

/** A JSON model's path, its bytes, or a stream of them. */
export type ModelSource = string | URL | Uint8Array | AsyncIterable<Uint8Array>;

/** A value for each column, or null where it is missing. */
type Row = Readonly<Record<string, string | number | boolean | Date | null | undefined>>;

export interface LoadedModel extends Pick<Model, 'task' | 'target' | 'classes' | 'inputs'> {
  /** Answers as `POST /v1/models/{id}/predict` does, and throws an InputError for what that refuses. */
  predict(rows: readonly Row[], options?: Omit<PredictRequest, 'rows'>): PredictReply;
}

/** Reads a downloaded model, to predict with in this process. */
export async function loadModel(source: ModelSource): Promise<LoadedModel> {
  const isPath = typeof source === 'string' || source instanceof URL;
  const model = await readModelJson(
    isPath ? createReadStream(source) : source instanceof Uint8Array ? [source] : source,
  );
  const { task, target, classes, inputs } = model;
  return {
    ...{ task, target, classes, inputs },
    predict: (rows, options) =>
      predictRows(model, {
        ...(options && validate(answerOptionsSchema, options)),
        rows: rows.map(datesAsText),
      }),
  };
}

function datesAsText(row: Row): Row {
  if (!Object.values(row).some((value) => value instanceof Date)) return row;
  return Object.fromEntries(
    Object.entries(row).map(([name, value]) => [name, value instanceof Date ? value.toISOString() : value]),
  );
}
