import { to as copyTo } from 'pg-copy-streams';
import type { Pool } from './pool.js';

/** A binary COPY starts with a signature, flags and an empty extension, and ends with a field count of -1. */
const HEADER_BYTES = 19;
const NULL_LENGTH = -1;
/** More than any reply, so that the stream never leaves bytes on the connection. */
const UNBOUNDED = { highWaterMark: 2 ** 30 };

/**
 * A query's cells as raw bytes, [rows][columns], at any alignment. pg's own queries fetch bytes as hex,
 * which takes three times as long. COPY takes no parameters, so escape what goes into `select`.
 */
export function selectBytes(pool: Pool, select: string): Promise<(Buffer | null)[][]> {
  return pool.withClient(async (client) => {
    const reply = client.query(copyTo(`COPY (${select}) TO STDOUT (FORMAT binary)`, UNBOUNDED));
    // The connection may still fail after the last byte, when nobody else listens.
    reply.on('error', () => undefined);
    return rowsOf(Buffer.concat((await reply.toArray()) as Buffer[]));
  });
}

function rowsOf(copy: Buffer): (Buffer | null)[][] {
  const rows: (Buffer | null)[][] = [];
  let at = HEADER_BYTES;
  const nextCell = (): Buffer | null => {
    const length = copy.readInt32BE(at);
    at += 4;
    return length === NULL_LENGTH ? null : copy.subarray(at, (at += length));
  };
  for (let columns = copy.readInt16BE(at); columns >= 0; columns = copy.readInt16BE(at)) {
    at += 2;
    rows.push(Array.from({ length: columns }, nextCell));
  }
  return rows;
}
