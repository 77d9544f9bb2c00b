import { escapeLiteral } from 'pg';
import { newId } from '../database/ids.js';
import type { Pool, Queryable } from '../database/pool.js';
import { selectBytes } from '../database/select-bytes.js';
import { type ByteSource, CHUNK_BYTES, inChunks } from './chunks.js';

export interface StoredBlob {
  id: string;
  /** In bytes. */
  size: number;
}

export type BlobOwner = { datasetId: string } | { jobId: string } | { modelId: string };

/** The blob's owner was deleted, perhaps while the blob was being read. */
export class MissingBlobError extends Error {
  override readonly name: string = 'MissingBlobError';

  constructor(id: string) {
    super(`The stored bytes ${id} have been deleted.`);
  }
}

class LostChunksError extends Error {
  /** Postgres's own code for a crash, so that this counts as the outage that it was. */
  readonly code = '57P02';

  constructor() {
    super('Postgres restarted while bytes were being stored.');
  }
}

const PENDING = '"datasetId" IS NULL AND "jobId" IS NULL AND "modelId" IS NULL';

/**
 * Prepared by name, since planning it anew would copy each chunk several times. Only the last chunk
 * waits for the disk, which then has all before it, unless Postgres crashed in between and lost some.
 */
const STORE_CHUNK = `
  WITH blob AS (
    INSERT INTO blobs (id, size) VALUES ($1, $4)
    ON CONFLICT (id) DO UPDATE SET size = $4, "touchedAt" = now())
  INSERT INTO blob_chunks ("blobId", index, bytes) VALUES ($1, $2, $3)
  RETURNING CASE WHEN $4::bigint IS NULL THEN set_config('synchronous_commit', 'off', true) IS NULL
    ELSE (SELECT count(*) FROM blob_chunks WHERE "blobId" = $1) < $2 END AS "lacksChunks"`;

/**
 * Bulk bytes in Postgres. A new blob is pending, and is swept away unless it is published: given an
 * owner, here or with Prisma's `blobs: { connect }` as the owner is created. It then goes with its owner.
 */
export class BlobStore {
  constructor(private readonly pool: Pool) {}

  /** Holds no connection while it waits for the source, and stores one chunk while it gathers the next. */
  async write(source: ByteSource): Promise<StoredBlob> {
    const blob = { id: newId(), size: 0 };
    let storing: Promise<{ rows: { lacksChunks: boolean }[] }> | undefined;
    try {
      for await (const chunk of inChunks(source)) {
        await storing;
        const index = blob.size / CHUNK_BYTES;
        blob.size += chunk.length;
        const finalSize = chunk.length < CHUNK_BYTES ? blob.size : null;
        storing = this.pool.query({ name: 'chunk', text: STORE_CHUNK }, [blob.id, index, chunk, finalSize]);
        storing.catch(() => undefined); // awaited later, and not unhandled meanwhile
      }
      if ((await storing)?.rows[0].lacksChunks) throw new LostChunksError();
      return blob;
    } catch (error) {
      await Promise.allSettled([storing]);
      await this.discard([blob.id]);
      throw error;
    }
  }

  /** @param client The transaction to do it in, if any. */
  async publish(ids: string[], owner: BlobOwner, client: Queryable = this.pool): Promise<void> {
    const { datasetId, jobId, modelId } = owner as Partial<Record<string, string>>;
    const { rowCount } = await client.query(
      'UPDATE blobs SET "datasetId" = $2, "jobId" = $3, "modelId" = $4 WHERE id = ANY($1)',
      [ids, datasetId, jobId, modelId],
    );
    if (rowCount !== new Set(ids).size) throw new MissingBlobError(ids.join(', '));
  }

  async size(id: string): Promise<number> {
    const { rows } = await this.pool.query<{ size: string }>(
      'SELECT size FROM blobs WHERE id = $1 AND size IS NOT NULL',
      [id],
    );
    if (rows.length === 0) throw new MissingBlobError(id);
    return Number(rows[0].size);
  }

  /** The bytes from `start` up to `end`, fetched one chunk ahead of the reader. */
  async *stream(id: string, start = 0, end = Infinity): AsyncGenerator<Buffer> {
    let next = start < end ? this.readPart(id, start, end) : undefined;
    for (let position = start; next;) {
      const part = await next;
      position += part.length;
      const more = part.length > 0 && position % CHUNK_BYTES === 0 && position < end;
      next = more ? this.readPart(id, position, end) : undefined;
      next?.catch(() => undefined); // the reader may stop before it
      if (part.length > 0) yield part;
    }
  }

  /** The bytes from `start` up to `end`, at the start of a buffer of their own, so any typed array can view them. */
  async read(id: string, start = 0, end?: number): Promise<Buffer<ArrayBuffer>> {
    const bytes = Buffer.allocUnsafeSlow((end ?? (await this.size(id))) - start);
    await this.readInto(id, bytes, start);
    return bytes;
  }

  /** Fills `target`, which may be shared memory, with the bytes from `start` on. */
  async readInto(id: string, target: ArrayBufferView, start = 0): Promise<void> {
    const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
    let filled = 0;
    for await (const part of this.stream(id, start, start + bytes.length)) {
      bytes.set(part, filled);
      filled += part.length;
    }
    if (filled < bytes.length) throw new RangeError(`The blob ${id} ends before the bytes asked for.`);
  }

  async delete(ids: string[]): Promise<void> {
    await this.pool.query('DELETE FROM blobs WHERE id = ANY($1)', [ids]);
  }

  /** Deletes those that are still pending. It never fails, since the sweep takes what it misses. */
  async discard(ids: string[]): Promise<void> {
    await this.pool
      .query(`DELETE FROM blobs WHERE id = ANY($1) AND ${PENDING}`, [ids])
      .catch(() => undefined);
  }

  /** Deletes the pending blobs that a crash left behind. */
  async sweep(untouchedSeconds: number): Promise<void> {
    await this.pool.query(
      `DELETE FROM blobs WHERE ${PENDING} AND "touchedAt" < now() - make_interval(secs => $1)`,
      [untouchedSeconds],
    );
  }

  /** From `start` up to `end` or the end of that chunk, whichever comes first. */
  private async readPart(id: string, start: number, end: number): Promise<Buffer> {
    const rows = await selectBytes(
      this.pool,
      `SELECT substr(bytes, ${(start % CHUNK_BYTES) + 1}, ${Math.min(end - start, CHUNK_BYTES)}) FROM blob_chunks
       WHERE "blobId" = ${escapeLiteral(id)} AND index = ${Math.floor(start / CHUNK_BYTES)}`,
    );
    const part = rows.at(0)?.[0];
    if (!part) throw new MissingBlobError(id);
    return part;
  }
}
