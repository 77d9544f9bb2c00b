import type { Task } from '#engine/tune/run/tasks.js';
import type { Queryable } from '#platform/database/pool.js';
import { ELAPSED } from '#platform/jobs/step-store.js';
import type { Routed, TaskMessage } from '#platform/jobs/task-queues.js';

/** A worker dies with all its tasks. So after this many attempts a task runs alone, to see if it is the cause. */
export const SHARED_ATTEMPTS = 2;
export const MOST_ATTEMPTS = 4;

export interface Claim extends Routed {
  readonly task: Task;
  /** Those before this one. Each ended with the loss of its worker. */
  readonly attempts: number;
  /** Seconds since the job's first task began; null if this is the first. */
  readonly elapsed: number | null;
  readonly modelId: string | null;
}

// It need not wait for the disk: an attempt is forgotten only if Postgres itself crashes.
const CLAIM = `
  UPDATE tasks SET attempts = tasks.attempts + (tasks.attempts < ${SHARED_ATTEMPTS})::int
  FROM tasks AS old, jobs
  WHERE tasks."jobId" = $1 AND tasks.key = $2 AND old."jobId" = $1 AND old.key = $2 AND jobs.id = $1
  RETURNING old."jobId", old.key, old.queue, old.priority, old.task, old.attempts, "modelId",
    ${ELAPSED} AS elapsed, set_config('synchronous_commit', 'off', true)`;

/** Counts an attempt, except for a task that must first wait to be alone. Undefined if it is no longer open. */
export async function claim(pool: Queryable, { jobId, key }: TaskMessage): Promise<Claim | undefined> {
  return (await pool.query<Claim>({ name: 'claim-task', text: CLAIM, values: [jobId, key] })).rows.at(0);
}

export async function setAttempts(
  pool: Queryable,
  { jobId, key }: TaskMessage,
  attempts: number,
): Promise<void> {
  await pool.query('UPDATE tasks SET attempts = $3 WHERE "jobId" = $1 AND key = $2', [jobId, key, attempts]);
}

/** Those of `tasks` that are no longer open. */
export async function closedAmong(pool: Queryable, tasks: readonly TaskMessage[]): Promise<TaskMessage[]> {
  if (tasks.length === 0) return [];
  const { rows } = await pool.query<TaskMessage>(
    `SELECT * FROM unnest($1::text[], $2::text[]) AS held ("jobId", key)
     WHERE NOT EXISTS (SELECT FROM tasks WHERE "jobId" = held."jobId" AND key = held.key)`,
    [tasks.map(({ jobId }) => jobId), tasks.map(({ key }) => key)],
  );
  return rows;
}
