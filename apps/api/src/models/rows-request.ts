import { receivedPredictRequestSchema } from '#contracts/models.js';
import { validate } from '#contracts/validate.js';
import type { Model } from '#engine/model/model.js';
import { InputError, TooLargeError } from '#engine/table/input-error.js';
import { predictRows, type RowsRequest } from '#ingest/prediction/predict-rows.js';

/** The reply is one string, and each number in it has a name. */
const MOST_REPLY_LENGTH = 2 ** 28;
const NUMBER_LENGTH = 28;

const utf8 = new TextDecoder();

export function readRequest(body: Uint8Array): RowsRequest {
  let given: unknown;
  try {
    given = JSON.parse(utf8.decode(body));
  } catch (error) {
    throw new InputError(
      `The body is not valid JSON: ${(error as Error).message}. Send {"rows": [...]}, or a multipart file.`,
    );
  }
  return validate(receivedPredictRequestSchema, given);
}

/** The reply as JSON text. */
export function answerRequest(model: Model, request: RowsRequest): string {
  const names = [
    ...model.classes.map(String),
    ...(request.explain ? model.inputs.map(({ name }) => name) : []),
  ];
  const mostRows = Math.floor(
    MOST_REPLY_LENGTH / names.reduce((sum, name) => sum + name.length + NUMBER_LENGTH, 4 * NUMBER_LENGTH),
  );
  if (request.rows.length > mostRows) {
    throw new TooLargeError(
      `This reply can hold up to ${mostRows} rows. Send fewer, or send them as a file.`,
      '/rows',
    );
  }
  return JSON.stringify(predictRows(model, request));
}
