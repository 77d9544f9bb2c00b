import { Injectable } from '@nestjs/common';
import { Pool } from '#platform/database/pool.js';
import { Coordinator } from '#platform/jobs/coordinator.js';
import { type Routed, TaskQueues } from '#platform/jobs/task-queues.js';

const MOST_TASKS = 500;

/** Open tasks that no live worker holds. Most are simply waiting in their queue, where a second message does nothing. */
const UNHELD_TASKS = `
  UPDATE tasks SET "queuedAt" = now() WHERE ("jobId", key) IN (
    SELECT "jobId", key FROM tasks
    WHERE "queuedAt" < now() - make_interval(secs => $1) AND ("jobId", key) NOT IN (
      SELECT held->>'jobId', held->>'key' FROM workers, json_array_elements(workers.tasks) AS held WHERE "expiresAt" > now())
    ORDER BY "queuedAt" LIMIT ${MOST_TASKS} FOR UPDATE SKIP LOCKED)
  RETURNING "jobId", key, queue, priority`;

/** Open jobs that no task will wake, or whose deadline a dead worker may have been watching. */
const UNATTENDED_JOBS = `
  SELECT id FROM jobs WHERE status IN ('queued', 'running') AND (
    NOT EXISTS (SELECT FROM tasks WHERE "jobId" = jobs.id)
    OR (status = 'running' AND ($1 OR request->'search'->>'timeLimitSeconds' IS NOT NULL)))`;

const LEFTOVERS = `
  WITH gone AS (DELETE FROM workers WHERE "expiresAt" < now())
  DELETE FROM scratch WHERE "jobId" IN (
    SELECT id FROM jobs WHERE id IN (SELECT DISTINCT "jobId" FROM scratch) AND status NOT IN ('queued', 'running'))`;

/** Rebuilds the queues from Postgres, which is the only truth, and clears away what crashes leave. */
@Injectable()
export class Sweep {
  constructor(
    private readonly pool: Pool,
    private readonly coordinator: Coordinator,
    private readonly queues: TaskQueues,
  ) {}

  /** @param isJoining Steps every running job, so that each queues tasks for the new cores. */
  async run(intervalMs: number, isJoining: boolean): Promise<void> {
    const { rows: jobs } = await this.pool.query<{ id: string }>(UNATTENDED_JOBS, [isJoining]);
    for (const { id } of jobs) this.coordinator.nudge(id);
    const { rows: tasks } = await this.pool.query<Routed>(UNHELD_TASKS, [isJoining ? 0 : intervalMs / 1000]);
    void this.queues.send(tasks.sort((a, b) => a.key.localeCompare(b.key)));
    await this.pool.query(LEFTOVERS);
  }
}
