import { escapeLiteral } from 'pg';
import type { Scratch } from '#engine/tune/work/bench.js';
import type { Pool, Queryable } from '../database/pool.js';
import { selectBytes } from '../database/select-bytes.js';
import type { TaskMessage } from './task-queues.js';

const STATEMENT = { mostRows: 250, mostBytes: 8 * 2 ** 20 };

function* statements(scratch: readonly Scratch[]): Generator<Scratch[]> {
  let rows: Scratch[] = [];
  let bytes = 0;
  for (const row of scratch) {
    rows.push(row);
    bytes += row.predictions.length + (row.fitted?.length ?? 0);
    if (rows.length < STATEMENT.mostRows && bytes < STATEMENT.mostBytes && row !== scratch.at(-1)) continue;
    yield rows;
    [rows, bytes] = [[], 0];
  }
}

/** Only while the task is open. Each array is a parameter of its own, since only those travel as binary. */
export async function putScratch(
  pool: Queryable,
  { jobId, key }: TaskMessage,
  scratch: readonly Scratch[],
): Promise<void> {
  for (const rows of statements(scratch)) {
    const tuples = rows.map(
      ({ trial, fold }, at) => `(${trial}, ${fold}, $${3 + 2 * at}::bytea, $${4 + 2 * at}::bytea)`,
    );
    await pool.query(
      `INSERT INTO scratch ("jobId", trial, fold, predictions, fitted)
       SELECT jobs.id, kept.* FROM (VALUES ${tuples.join(', ')}) AS kept, jobs
       WHERE jobs.id = $1 AND EXISTS (SELECT FROM tasks WHERE "jobId" = $1 AND key = $2)
       FOR KEY SHARE OF jobs ON CONFLICT DO NOTHING`,
      [jobId, key, ...rows.flatMap(({ predictions, fitted }) => [predictions, fitted])],
    );
  }
}

/** [folds], with gaps. */
export async function readScratch(
  pool: Pool,
  jobId: string,
  trial: number,
  what: 'predictions' | 'fitted',
): Promise<(Uint8Array | undefined)[]> {
  const rows = await selectBytes(
    pool,
    `SELECT fold, ${what} FROM scratch WHERE "jobId" = ${escapeLiteral(jobId)} AND trial = ${trial}`,
  );
  const byFold: (Uint8Array | undefined)[] = [];
  for (const [fold, bytes] of rows) if (fold && bytes) byFold[fold.readInt32BE()] = bytes;
  return byFold;
}

/** Of some trials, or of all. It never fails, since the sweep takes what it misses. */
export async function deleteScratch(
  pool: Queryable,
  jobId: string,
  trials?: readonly number[],
): Promise<void> {
  await pool
    .query('DELETE FROM scratch WHERE "jobId" = $1 AND ($2::int[] IS NULL OR trial = ANY($2))', [
      jobId,
      trials,
    ])
    .catch(() => undefined);
}
