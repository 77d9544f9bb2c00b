import { Body, Controller, Delete, Get, HttpCode, Post, Query, Req, Res } from '@nestjs/common';
import {
  ApiAcceptedResponse,
  ApiHeader,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiProduces,
  ApiTags,
} from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { type Page, type PageQuery, pageQuerySchema, pageSchema } from '#contracts/common.js';
import {
  jobListQuerySchema,
  jobPlanSchema,
  jobRequestSchema,
  jobSchema,
  waitQuerySchema,
} from '#contracts/jobs.js';
import type { Job, JobListQuery, JobPlanReply, JobRequest, WaitQuery } from '#contracts/jobs.js';
import { type Trial, trialSchema } from '#contracts/trials.js';
import { Resource, type ResourceKey, Workspace } from '../access/workspace.js';
import { ApiIdempotencyKey, Idempotency } from '../http/idempotency.js';
import { CallerGone } from './caller-gone.js';
import { JobStream } from './job-stream.js';
import { JobsService } from './jobs.service.js';

const requestSchema = jobRequestSchema.meta({
  example: {
    datasetId: 'the id that the upload of test/fixtures/diabetes.csv gave',
    target: 'progression',
    cv: { foldColumn: 'fold' },
    models: [
      { algorithm: 'tree', params: { min_samples_leaf: 5, ccp_alpha: 'path' } },
      { algorithm: 'forest', params: { n_estimators: 300, max_features: [3, 10] } },
      { algorithm: 'boosting', params: { max_depth: [2, 3], learning_rate: [0.05, 0.1] } },
    ],
  },
});

@ApiTags('Jobs')
@Controller('v1/jobs')
export class JobsController {
  constructor(
    private readonly jobs: JobsService,
    private readonly stream: JobStream,
    private readonly idempotency: Idempotency,
  ) {}

  @Post()
  @HttpCode(202)
  @ApiOperation({
    summary: 'Start a search',
    description: 'With only `datasetId` and `target`, the search is automatic.',
  })
  @ApiIdempotencyKey()
  @ApiAcceptedResponse({ standardSchema: jobSchema })
  async create(
    @Workspace() workspaceId: string,
    @Body({ schema: requestSchema }) body: JobRequest,
    @Req() request: Request,
  ): Promise<Job> {
    const job = await this.idempotency.once(request, {
      create: (id) => this.jobs.create({ workspaceId, id }, body),
      find: (id) => this.jobs.find({ workspaceId, id }),
    });
    request.res?.location(`/v1/jobs/${job.id}`);
    return job;
  }

  @Post('plan')
  @HttpCode(200)
  @ApiOperation({ summary: 'Check a request and fill in its defaults, without starting it' })
  @ApiOkResponse({ standardSchema: jobPlanSchema })
  plan(
    @Workspace() workspaceId: string,
    @Body({ schema: requestSchema }) body: JobRequest,
  ): Promise<JobPlanReply> {
    return this.jobs.plan(workspaceId, body);
  }

  @Get()
  @ApiOperation({ summary: 'List jobs, newest first' })
  @ApiOkResponse({ standardSchema: pageSchema(jobSchema) })
  list(
    @Workspace() workspaceId: string,
    @Query({ schema: jobListQuerySchema }) query: JobListQuery,
  ): Promise<Page<Job>> {
    return this.jobs.list(workspaceId, query);
  }

  @Get(':id')
  @ApiOperation({ summary: 'Poll a job, or wait for its end' })
  @ApiOkResponse({ standardSchema: jobSchema })
  get(
    @Resource() key: ResourceKey,
    @Query({ schema: waitQuerySchema }) { wait }: WaitQuery,
    @CallerGone() signal: AbortSignal,
  ): Promise<Job> {
    return this.jobs.get(key, wait, signal);
  }

  @Get(':id/trials')
  @ApiOperation({ summary: 'The leaderboard, best first, also while the job runs' })
  @ApiOkResponse({ standardSchema: pageSchema(trialSchema) })
  trials(
    @Resource() key: ResourceKey,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<Trial>> {
    return this.jobs.trials(key, query);
  }

  @Get(':id/events')
  @ApiOperation({
    summary: 'Follow a job as server-sent events',
    description:
      '`trial` for each trial that ends, `progress` at least once a second, and `end` with the job.',
  })
  @ApiHeader({ name: 'Last-Event-ID', required: false, description: 'Resumes after this event.' })
  @ApiProduces('text/event-stream')
  @ApiOkResponse({ schema: { type: 'string' } })
  events(
    @Resource() key: ResourceKey,
    @Res() response: Response,
    @CallerGone() signal: AbortSignal,
  ): Promise<void> {
    return this.stream.serve(key, response.req.get('Last-Event-ID'), response, signal);
  }

  @Post(':id/cancel')
  @HttpCode(200)
  @ApiOperation({ summary: 'Stop a job', description: 'Its finished trials stay.' })
  @ApiOkResponse({ standardSchema: jobSchema })
  cancel(@Resource() key: ResourceKey): Promise<Job> {
    return this.jobs.cancel(key);
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({
    summary: 'Delete a job and its trials',
    description: 'One that is running stops. Its models stay.',
  })
  @ApiNoContentResponse()
  delete(@Resource() key: ResourceKey): Promise<void> {
    return this.jobs.delete(key);
  }
}
