import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { type ReportQuery, reportQuerySchema } from '#contracts/job-reports.js';
import {
  contributionsQuerySchema,
  dependenceQuerySchema,
  evaluationQuerySchema,
  measuredQuerySchema,
  pruningPathSchema,
} from '#contracts/reports.js';
import type {
  ContributionsQuery,
  DependenceQuery,
  EvaluationQuery,
  MeasuredQuery,
} from '#contracts/reports.js';
import { evaluationSchema } from '#engine/explain/schemas/evaluation.js';
import {
  contributionsSchema,
  curvesSchema,
  importanceSchema,
  partialDependenceSchema,
} from '#engine/explain/schemas/reports.js';
import { Resource, type ResourceKey } from '../access/workspace.js';
import { ApiReport, ReportSender } from '../reports/report-sender.js';
import { type ModelOrder, ReportsService } from './reports.service.js';

@ApiTags('Reports')
@Controller('v1/models/:id')
export class ReportsController {
  constructor(
    private readonly reports: ReportsService,
    private readonly sender: ReportSender,
  ) {}

  @Get('importance')
  @ApiOperation({ summary: 'How much each column matters, by gain and by shuffling held-out rows' })
  @ApiReport(importanceSchema)
  async importance(
    @Resource() key: ResourceKey,
    @Query({ schema: measuredQuerySchema }) query: MeasuredQuery,
    @Res() response: Response,
  ): Promise<void> {
    await this.send(response, key, { kind: 'importance', datasetId: query.datasetId }, query);
  }

  @Get('evaluation')
  @ApiOperation({ summary: 'Metrics, errors and curves on held-out rows' })
  @ApiReport(evaluationSchema)
  async evaluation(
    @Resource() key: ResourceKey,
    @Query({ schema: evaluationQuerySchema }) query: EvaluationQuery,
    @Res() response: Response,
  ): Promise<void> {
    await this.send(response, key, { kind: 'evaluation', datasetId: query.datasetId }, query);
  }

  @Get('curves')
  @ApiOperation({ summary: 'The score as trees are added' })
  @ApiReport(curvesSchema)
  async curves(
    @Resource() key: ResourceKey,
    @Query({ schema: measuredQuerySchema }) query: MeasuredQuery,
    @Res() response: Response,
  ): Promise<void> {
    await this.send(response, key, { kind: 'curves', datasetId: query.datasetId }, query);
  }

  @Get('partial-dependence')
  @ApiOperation({ summary: 'The mean prediction along one column or a pair' })
  @ApiReport(partialDependenceSchema)
  async dependence(
    @Resource() key: ResourceKey,
    @Query({ schema: dependenceQuerySchema }) query: DependenceQuery,
    @Res() response: Response,
  ): Promise<void> {
    const report = await this.reports.dependence(key, query);
    await this.sender.send(response, 'partial-dependence', report, query);
  }

  @Get('contributions')
  @ApiOperation({ summary: 'SHAP values, summarised for each column' })
  @ApiReport(contributionsSchema)
  async contributions(
    @Resource() key: ResourceKey,
    @Query({ schema: contributionsQuerySchema }) query: ContributionsQuery,
    @Res() response: Response,
  ): Promise<void> {
    await this.send(
      response,
      key,
      { kind: 'contributions', datasetId: query.datasetId, class: query.class },
      query,
    );
  }

  @Get('pruning-path')
  @ApiOperation({ summary: "A tree's cost-complexity pruning path, cross-validated" })
  @ApiReport(pruningPathSchema)
  async pruningPath(
    @Resource() key: ResourceKey,
    @Query({ schema: reportQuerySchema }) query: ReportQuery,
    @Res() response: Response,
  ): Promise<void> {
    await this.send(response, key, { kind: 'pruning-path' }, query);
  }

  private async send(
    response: Response,
    key: ResourceKey,
    order: ModelOrder,
    query: Parameters<ReportSender['send']>[3],
  ): Promise<void> {
    await this.sender.send(response, order.kind, await this.reports.report(key, order), query);
  }
}
