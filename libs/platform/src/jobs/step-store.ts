import type { JobStatus } from '#contracts/jobs.js';
import type { Plan } from '#engine/tune/request/plan.js';
import type { Run } from '#engine/tune/run/run.js';
import type { RunState } from '#engine/tune/run/state.js';
import type { Task } from '#engine/tune/run/tasks.js';
import { ranked, type TrialRecord } from '#engine/tune/run/trial-record.js';
import type { Queryable } from '../database/pool.js';
import { standingOf } from './standing.js';
import { planOf } from './stored-plan.js';
import type { Routed } from './task-queues.js';

export interface LockedJob {
  readonly id: string;
  readonly workspaceId: string;
  readonly datasetId: string;
  readonly name: string | null;
  readonly status: JobStatus;
  readonly revision: number;
  readonly state: RunState;
  /** Seconds since its first task began, on the database's clock, which all machines share. */
  readonly elapsed: number | null;
  readonly cores: number;
}

/** What a process remembers of a job, so that a step reads only what others have changed. */
export interface Known {
  readonly plan: Plan;
  readonly trials: TrialRecord[];
  tasks: Map<string, Task>;
  revision: number;
}

export const ELAPSED = 'extract(epoch FROM clock_timestamp() - "startedAt")::float8';

const LOCK = `
  SELECT id, "workspaceId", "datasetId", name, status, revision, state, ${ELAPSED} AS elapsed,
    (SELECT coalesce(sum(threads), 1)::int FROM workers WHERE "expiresAt" > now()) AS cores
  FROM jobs WHERE id = $1 FOR NO KEY UPDATE`;

export async function lockJob(client: Queryable, id: string): Promise<LockedJob | undefined> {
  return (await client.query<LockedJob>({ name: 'lock-job', text: LOCK, values: [id] })).rows.at(0);
}

const CHANGES = `
  SELECT CASE WHEN $2 < 0 THEN request END AS request, CASE WHEN $2 < 0 THEN plan END AS plan,
    (SELECT coalesce(json_agg(record ORDER BY number), '[]') FROM trials WHERE "jobId" = $1 AND revision > $2) AS trials,
    (SELECT coalesce(json_agg(task ORDER BY key), '[]') FROM tasks WHERE "jobId" = $1) AS tasks
  FROM jobs WHERE id = $1`;

export async function catchUp(client: Queryable, { id, revision }: LockedJob, known?: Known): Promise<Known> {
  if (known?.revision === revision) return known;
  type Row = { request: unknown; plan: unknown; trials: TrialRecord[]; tasks: Task[] };
  const values = [id, known?.revision ?? -1];
  const [row] = (await client.query<Row>({ name: 'job-changes', text: CHANGES, values })).rows;
  const { plan, trials } = known ?? { plan: planOf(row), trials: [] as TrialRecord[] };
  for (const record of row.trials) trials[record.number] = record;
  return { plan, trials, tasks: new Map(row.tasks.map((task) => [task.key, task])), revision };
}

const WRITE = `
  WITH put_trials AS (
    INSERT INTO trials ("jobId", revision, number, standing, loss, record)
    SELECT $1, $2, number, standing, loss, record::json
    FROM unnest($5::int[], $6::int[], $7::float8[], $8::text[]) AS changed (number, standing, loss, record)
    ON CONFLICT ("jobId", number) DO UPDATE
    SET revision = $2, standing = excluded.standing, loss = excluded.loss, record = excluded.record
  ), closed_tasks AS (
    DELETE FROM tasks WHERE "jobId" = $1 AND key = ANY($9) AND key <> ALL($10)
  ), added_tasks AS (
    INSERT INTO tasks ("jobId", key, task, queue, priority)
    SELECT $1, key, task::json, queue, priority
    FROM unnest($10::text[], $11::text[], $12::text[], $13::int[]) AS added (key, task, queue, priority)
    ON CONFLICT ("jobId", key) DO UPDATE SET task = excluded.task, attempts = 0
  )
  UPDATE jobs SET revision = $2, state = $3, status = $4::text,
    "startedAt" = coalesce("startedAt", CASE WHEN $4 IN ('running', 'succeeded') THEN clock_timestamp() END),
    "endedAt" = coalesce("endedAt", CASE WHEN $4 NOT IN ('queued', 'running') THEN clock_timestamp() END)
  WHERE id = $1`;

/** All that a step has changed, in one statement. */
export async function writeStep(
  client: Queryable,
  job: LockedJob,
  run: Run,
  status: JobStatus,
  added: readonly Routed[],
): Promise<void> {
  const trials = [...run.changedTrials].map((number) => run.trials[number]);
  const values = [
    job.id,
    job.revision + 1,
    JSON.stringify(run.state),
    status,
    trials.map(({ number }) => number),
    trials.map(standingOf),
    trials.map((record) => ranked(record, run.direction)?.loss ?? null),
    trials.map((record) => JSON.stringify(record)),
    [...run.closedTasks],
    added.map(({ key }) => key),
    added.map(({ key }) => JSON.stringify(run.tasks.get(key))),
    added.map(({ queue }) => queue),
    added.map(({ priority }) => priority),
  ];
  await client.query({ name: 'write-step', text: WRITE, values });
}
