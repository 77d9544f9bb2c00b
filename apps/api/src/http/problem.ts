import { STATUS_CODES } from 'node:http';
import { HttpException } from '@nestjs/common';
import type { Problem } from '#contracts/common.js';
import { InvalidFieldsError } from '#contracts/validate.js';
import { InputError, TooLargeError } from '#engine/table/input-error.js';
import { errorCodes, isDiskFull, isOutage } from '#platform/database/outage.js';
import { NotFoundError } from './not-found.js';

type Cause = Pick<Problem, 'status' | 'detail' | 'errors'>;

/** SQLSTATEs for text with a NUL character, which Postgres cannot hold. */
const UNSTORABLE_TEXT = ['22021', '22P05'];

function describeInputError(error: InputError): Cause {
  const { message: detail, pointer } = error;
  const status = error instanceof NotFoundError ? 404 : error instanceof TooLargeError ? 413 : 422;
  if (error instanceof InvalidFieldsError) return { status, detail, errors: error.errors };
  return { status, detail, errors: pointer === undefined ? undefined : [{ pointer, detail }] };
}

function describe(error: unknown): Cause {
  if (error instanceof InputError) return describeInputError(error);
  if (error instanceof HttpException) return { status: error.getStatus(), detail: error.message };
  if (isDiskFull(error)) {
    return { status: 503, detail: 'The disk is full. Free some space on it, then try again.' };
  }
  if (isOutage(error)) {
    return { status: 503, detail: 'The database or the queue is not available. Try again shortly.' };
  }
  if (errorCodes(error).some((code) => UNSTORABLE_TEXT.includes(code))) {
    return { status: 422, detail: 'A name or id holds the character U+0000. Remove it.' };
  }
  const { name, message, status = 500 } = Object(error) as Partial<Error & { status: number }>;
  if (name === 'MissingBlobError')
    return { status: 404, detail: 'This was deleted while it was being read.' };
  // Express's own refusals carry their status.
  if (status < 500 && message) return { status, detail: message };
  return { status: 500, detail: 'The service failed. Its log has the cause under this request id.' };
}

export function toProblem(error: unknown, requestId: string): Problem {
  const cause = describe(error);
  return { type: 'about:blank', title: STATUS_CODES[cause.status] ?? 'Error', ...cause, requestId };
}
