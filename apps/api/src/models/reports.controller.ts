import { Controller, Get, Param, Query, Res } from '@nestjs/common';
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
import { Workspace } from '../access/workspace.js';
import { ApiReport, ReportSender } from '../reports/report-sender.js';
import { ReportsService } from './reports.service.js';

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
    @Workspace() workspaceId: string,
    @Param('id') id: string,
    @Query({ schema: measuredQuerySchema }) query: MeasuredQuery,
    @Res() response: Response,
  ): Promise<void> {
    const report = await this.reports.report(
      { workspaceId, id },
      { kind: 'importance', datasetId: query.datasetId },
    );
    await this.sender.send(response, 'importance', report, query);
  }

  @Get('evaluation')
  @ApiOperation({ summary: 'Metrics, errors and curves on held-out rows' })
  @ApiReport(evaluationSchema)
  async evaluation(
    @Workspace() workspaceId: string,
    @Param('id') id: string,
    @Query({ schema: evaluationQuerySchema }) query: EvaluationQuery,
    @Res() response: Response,
  ): Promise<void> {
    const report = await this.reports.report(
      { workspaceId, id },
      { kind: 'evaluation', datasetId: query.datasetId },
    );
    await this.sender.send(response, 'evaluation', report, query);
  }

  @Get('curves')
  @ApiOperation({ summary: 'The score as trees are added' })
  @ApiReport(curvesSchema)
  async curves(
    @Workspace() workspaceId: string,
    @Param('id') id: string,
    @Query({ schema: measuredQuerySchema }) query: MeasuredQuery,
    @Res() response: Response,
  ): Promise<void> {
    const report = await this.reports.report(
      { workspaceId, id },
      { kind: 'curves', datasetId: query.datasetId },
    );
    await this.sender.send(response, 'curves', report, query);
  }

  @Get('partial-dependence')
  @ApiOperation({ summary: 'The mean prediction along one column or a pair' })
  @ApiReport(partialDependenceSchema)
  async dependence(
    @Workspace() workspaceId: string,
    @Param('id') id: string,
    @Query({ schema: dependenceQuerySchema }) query: DependenceQuery,
    @Res() response: Response,
  ): Promise<void> {
    const report = await this.reports.dependence({ workspaceId, id }, query);
    await this.sender.send(response, 'partial-dependence', report, query);
  }

  @Get('contributions')
  @ApiOperation({ summary: 'SHAP values, summarised for each column' })
  @ApiReport(contributionsSchema)
  async contributions(
    @Workspace() workspaceId: string,
    @Param('id') id: string,
    @Query({ schema: contributionsQuerySchema }) query: ContributionsQuery,
    @Res() response: Response,
  ): Promise<void> {
    const report = await this.reports.report(
      { workspaceId, id },
      { kind: 'contributions', datasetId: query.datasetId, class: query.class },
    );
    await this.sender.send(response, 'contributions', report, query);
  }

  @Get('pruning-path')
  @ApiOperation({ summary: "A tree's cost-complexity pruning path, cross-validated" })
  @ApiReport(pruningPathSchema)
  async pruningPath(
    @Workspace() workspaceId: string,
    @Param('id') id: string,
    @Query({ schema: reportQuerySchema }) query: ReportQuery,
    @Res() response: Response,
  ): Promise<void> {
    const report = await this.reports.report({ workspaceId, id }, { kind: 'pruning-path' });
    await this.sender.send(response, 'pruning-path', report, query);
  }
}
