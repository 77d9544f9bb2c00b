import { BadRequestException } from '@nestjs/common';
import express, { type Request } from 'express';
import { TooLargeError } from '#engine/table/input-error.js';

export function bodyTooLarge(limitBytes: number): TooLargeError {
  return new TooLargeError(`The request body is larger than the limit of ${limitBytes / 2 ** 20} MB.`);
}

const parsers = new Map<number, ReturnType<typeof express.raw>>();

function parserFor(limit: number): ReturnType<typeof express.raw> {
  if (!parsers.has(limit)) parsers.set(limit, express.raw({ type: () => true, limit }));
  return parsers.get(limit)!;
}

/** The whole body, inflated if it came compressed. */
export function readBody(request: Request, limitBytes: number): Promise<Buffer> {
  // Express would read all of it before it refused.
  if (Number(request.headers['content-length']) > limitBytes) return Promise.reject(bodyTooLarge(limitBytes));
  return new Promise((resolve, reject) => {
    parserFor(limitBytes)(request, request.res!, (failure: unknown) => {
      const error = failure as (Error & { status: number }) | undefined;
      if (error) reject(error.status === 413 ? bodyTooLarge(limitBytes) : error);
      else resolve((request.body as Buffer | undefined) ?? Buffer.alloc(0));
    });
  });
}

/** An empty body reads as an empty object. */
export function parseJson(body: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body) || '{}');
  } catch (error) {
    throw new BadRequestException(`The request body is not valid JSON: ${(error as Error).message}`);
  }
}
