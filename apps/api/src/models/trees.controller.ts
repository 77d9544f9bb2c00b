import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import {
  type SplitsQuery,
  splitsQuerySchema,
  treePathSchema,
  type TreeQuery,
  treeQuerySchema,
} from '#contracts/reports.js';
import { validate } from '#contracts/validate.js';
import { splitsSchema, treeSchema } from '#engine/explain/schemas/tree.js';
import { Resource, type ResourceKey } from '../access/workspace.js';
import { ApiReport, ReportSender } from '../reports/report-sender.js';
import { ReportsService } from './reports.service.js';

@ApiTags('Reports')
@ApiParam({ name: 'n', type: 'integer', description: 'The tree, counted from 0.' })
@Controller('v1/models/:id/trees/:n')
export class TreesController {
  constructor(
    private readonly reports: ReportsService,
    private readonly sender: ReportSender,
  ) {}

  @Get()
  @ApiOperation({ summary: 'One tree, as JSON, indented questions, Graphviz or a drawing' })
  @ApiReport(treeSchema)
  async tree(
    @Resource() key: ResourceKey,
    @Query({ schema: treeQuerySchema }) query: TreeQuery,
    @Res() response: Response,
  ): Promise<void> {
    const { n } = validate(treePathSchema, response.req.params);
    const { format } = query;
    const text = await this.reports.tree(key, n, query);
    if (format === 'text' || format === 'dot')
      response.type(format === 'dot' ? 'text/vnd.graphviz' : 'text').send(text);
    else await this.sender.send(response, 'tree', text, { format });
  }

  @Get('nodes/:node/splits')
  @ApiOperation({ summary: 'Every question that a column offers at a node, with its impurity' })
  @ApiParam({ name: 'node', type: 'integer', description: "The node's id." })
  @ApiReport(splitsSchema)
  async splits(
    @Resource() key: ResourceKey,
    @Query({ schema: splitsQuerySchema }) query: SplitsQuery,
    @Res() response: Response,
  ): Promise<void> {
    const { n, node } = validate(treePathSchema, response.req.params);
    await this.sender.send(response, 'splits', await this.reports.splits(key, n, node, query.feature), query);
  }
}
