import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import {
  comparisonSchema,
  reportQuerySchema,
  validationCurveQuerySchema,
  validationCurveSchema,
} from '#contracts/job-reports.js';
import type { ReportQuery, ValidationCurveQuery } from '#contracts/job-reports.js';
import { estimateSchema, type WaitQuery, waitQuerySchema } from '#contracts/jobs.js';
import { modelSummarySchema } from '#contracts/models.js';
import { pruningPathSchema } from '#contracts/reports.js';
import { BlobStore } from '#platform/blobs/blob-store.js';
import { Resource, type ResourceKey } from '../access/workspace.js';
import { ApiPending, ApiReport, ReportSender, sendPending } from '../reports/report-sender.js';
import { CallerGone } from './caller-gone.js';
import { JobReportsService } from './job-reports.service.js';

const MODEL_WAIT_SECONDS = 60;

@ApiTags('Jobs')
@Controller('v1/jobs/:id')
export class JobReportsController {
  constructor(
    private readonly reports: JobReportsService,
    private readonly sender: ReportSender,
    private readonly blobs: BlobStore,
  ) {}

  @Get('comparison')
  @ApiOperation({ summary: "Each algorithm's best trial beside the baselines" })
  @ApiReport(comparisonSchema)
  async comparison(
    @Resource() job: ResourceKey,
    @Query({ schema: reportQuerySchema }) query: ReportQuery,
    @Res() response: Response,
    @CallerGone() signal: AbortSignal,
  ): Promise<void> {
    await this.sender.send(response, 'comparison', await this.reports.comparison(job, { signal }), query);
  }

  @Get('validation-curve')
  @ApiOperation({ summary: 'Training and cross-validated score along one parameter' })
  @ApiReport(validationCurveSchema)
  async validationCurve(
    @Resource() job: ResourceKey,
    @Query({ schema: validationCurveQuerySchema }) query: ValidationCurveQuery,
    @Res() response: Response,
    @CallerGone() signal: AbortSignal,
  ): Promise<void> {
    await this.sender.send(
      response,
      'validation-curve',
      await this.reports.validationCurve(job, query, { signal }),
      query,
    );
  }

  @Get('pruning-path')
  @ApiOperation({ summary: 'The pruning path of the best tree trial, whichever model won' })
  @ApiReport(pruningPathSchema)
  async pruningPath(
    @Resource() job: ResourceKey,
    @Query({ schema: reportQuerySchema }) query: ReportQuery,
    @Res() response: Response,
    @CallerGone() signal: AbortSignal,
  ): Promise<void> {
    await this.sender.send(response, 'pruning-path', await this.reports.pruningPath(job, { signal }), query);
  }

  @Get('estimate')
  @ApiOperation({ summary: 'The score to expect on new data' })
  @ApiOkResponse({ standardSchema: estimateSchema })
  @ApiPending()
  async estimate(
    @Resource() job: ResourceKey,
    @Res() response: Response,
    @CallerGone() signal: AbortSignal,
  ): Promise<void> {
    const estimate = await this.reports.estimate(job, { signal });
    if (estimate) response.json(estimate);
    else sendPending(response);
  }

  @Get('predictions')
  @ApiOperation({
    summary: "The best model's out-of-fold predictions, as CSV",
    description: '`row` counts from 1, and `fold` from 0.',
  })
  @ApiProduces('text/csv')
  @ApiOkResponse({ schema: { type: 'string' } })
  @ApiPending()
  async predictions(
    @Resource() job: ResourceKey,
    @Res() response: Response,
    @CallerGone() signal: AbortSignal,
  ): Promise<void> {
    const blobId = await this.reports.predictions(job, { signal });
    if (blobId) await pipeline(this.blobs.stream(blobId), response.attachment('predictions.csv'));
    else sendPending(response);
  }

  @Post('trials/:trialId/model')
  @ApiOperation({
    summary: 'Fit a model for any trial',
    description: `It waits ${MODEL_WAIT_SECONDS} seconds by default. A trial has one model, so the request is safe to repeat.`,
  })
  @ApiCreatedResponse({ standardSchema: modelSummarySchema })
  @ApiPending()
  async trialModel(
    @Resource() job: ResourceKey,
    @Param('trialId') trialId: string,
    @Query({ schema: waitQuerySchema }) { wait = MODEL_WAIT_SECONDS }: WaitQuery,
    @Res() response: Response,
    @CallerGone() signal: AbortSignal,
  ): Promise<void> {
    const model = await this.reports.trialModel(job, trialId, { seconds: wait, signal });
    if (model) response.status(201).location(`/v1/models/${model.id}`).json(model);
    else sendPending(response);
  }
}
