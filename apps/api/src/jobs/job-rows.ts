import { Injectable } from '@nestjs/common';
import type { JobListQuery, JobRequest, JobStatus } from '#contracts/jobs.js';
import type { Plan } from '#engine/tune/request/plan.js';
import { initialState, type RunState } from '#engine/tune/run/state.js';
import { Pool } from '#platform/database/pool.js';
import { ELAPSED } from '#platform/jobs/step-store.js';
import type { ResourceKey } from '../access/workspace.js';
import { notFound } from '../http/not-found.js';

export interface JobRow extends ResourceKey {
  readonly datasetId: string;
  readonly name: string | null;
  readonly status: JobStatus;
  readonly request: JobRequest & Plan['request'];
  readonly plan: Omit<Plan, 'request'>;
  readonly state: RunState;
  readonly modelId: string | null;
  readonly predictionsBlobId: string | null;
  readonly createdAt: Date;
  readonly startedAt: Date | null;
  readonly endedAt: Date | null;
  readonly elapsed: number | null;
  readonly hasWorker: boolean;
}

const COLUMNS = `id, "workspaceId", "datasetId", name, status, request, plan, state, "modelId", "predictionsBlobId",
  "createdAt", "startedAt", "endedAt", ${ELAPSED} AS elapsed,
  EXISTS (SELECT FROM workers WHERE "expiresAt" > now()) AS "hasWorker"`;

// A dataset's deletion takes a stronger lock and then looks for jobs, so one of the two sees the other.
const INSERT = `
  INSERT INTO jobs (id, "workspaceId", "datasetId", name, request, plan, state)
  SELECT $1, $2, $3, $4, $5, $6, $7
  WHERE (SELECT count(*) FROM (SELECT FROM datasets WHERE id = ANY($8) FOR SHARE) AS held) = cardinality($8::text[])
  RETURNING ${COLUMNS}`;

const LIST = `
  SELECT ${COLUMNS} FROM jobs
  WHERE "workspaceId" = $1 AND ($2::text IS NULL OR id < $2) AND ($3::text IS NULL OR name = $3)
    AND ($4::text IS NULL OR "datasetId" = $4) AND ($5::text IS NULL OR status = $5)
  ORDER BY id DESC LIMIT $6`;

export const datasetsOf = ({ datasetId, test }: JobRequest): string[] =>
  [datasetId].concat(test?.datasetId ?? []);

/** Jobs with the database's own view of the clock and the workers, in one query each. */
@Injectable()
export class JobRows {
  constructor(private readonly pool: Pool) {}

  async insert(
    { workspaceId, id }: ResourceKey,
    asked: JobRequest,
    { request, ...plan }: Plan,
  ): Promise<JobRow> {
    const documents = [request, plan, initialState(plan.trials)].map((document) => JSON.stringify(document));
    const values = [id, workspaceId, asked.datasetId, asked.name, ...documents, datasetsOf(asked)];
    const { rows } = await this.pool.query<JobRow>({ name: 'insert-job', text: INSERT, values });
    if (rows.length === 0) throw notFound('dataset', asked.datasetId, '/datasetId');
    return rows[0];
  }

  async find({ workspaceId, id }: ResourceKey): Promise<JobRow | undefined> {
    const text = `SELECT ${COLUMNS} FROM jobs WHERE id = $1 AND "workspaceId" = $2`;
    return (await this.pool.query<JobRow>({ name: 'find-job', text, values: [id, workspaceId] })).rows.at(0);
  }

  async get(key: ResourceKey): Promise<JobRow> {
    const row = await this.find(key);
    if (!row) throw notFound('job', key.id);
    return row;
  }

  /** One more than the limit, if there are. */
  async page(
    workspaceId: string,
    { cursor, name, datasetId, status, limit }: JobListQuery,
  ): Promise<JobRow[]> {
    return (await this.pool.query<JobRow>(LIST, [workspaceId, cursor, name, datasetId, status, limit + 1]))
      .rows;
  }
}
