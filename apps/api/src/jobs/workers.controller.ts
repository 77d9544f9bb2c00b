import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Page, type PageQuery, pageQuerySchema, pageSchema } from '#contracts/common.js';
import { type Worker, workerSchema } from '#contracts/workers.js';
import { Pool } from '#platform/database/pool.js';
import { Workspace } from '../access/workspace.js';
import { toPage } from '../http/pagination.js';

type Row = Omit<Worker, 'startedAt' | 'seenAt'> & { startedAt: Date; seenAt: Date };

// The join keeps a job's id only where the job is the caller's own.
const LIVE_WORKERS = `
  SELECT id, host, pid, threads, "memoryBytes", "startedAt", "seenAt",
    (SELECT coalesce(json_agg(json_build_object('jobId', jobs.id, 'kind', held->'kind', 'since', held->'since')), '[]')
     FROM json_array_elements(workers.tasks) AS held
     LEFT JOIN jobs ON jobs.id = held->>'jobId' AND jobs."workspaceId" = $1) AS tasks
  FROM workers WHERE "expiresAt" > now() AND ($2::text IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`;

@ApiTags('Jobs')
@Controller('v1/workers')
export class WorkersController {
  constructor(private readonly pool: Pool) {}

  @Get()
  @ApiOperation({ summary: 'The live workers, and what each held when last seen' })
  @ApiOkResponse({ standardSchema: pageSchema(workerSchema) })
  async list(
    @Workspace() workspaceId: string,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<Worker>> {
    const { rows } = await this.pool.query<Row>(LIVE_WORKERS, [workspaceId, query.cursor, query.limit + 1]);
    return toPage(rows, query, (row) => ({
      ...row,
      startedAt: row.startedAt.toISOString(),
      seenAt: row.seenAt.toISOString(),
    }));
  }
}
