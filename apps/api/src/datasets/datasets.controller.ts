import { pipeline } from 'node:stream/promises';
import { Controller, Delete, Get, Header, HttpCode, Post, Query, Req, Res } from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiProduces,
  ApiTags,
} from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { namedPageQuerySchema, pageQuerySchema, pageSchema } from '#contracts/common.js';
import type { NamedPageQuery, Page, PageQuery } from '#contracts/common.js';
import {
  datasetRowsSchema,
  datasetSchema,
  datasetSummarySchema,
  uploadQuerySchema,
} from '#contracts/datasets.js';
import type { Dataset, DatasetSummary, UploadQuery } from '#contracts/datasets.js';
import { Resource, type ResourceKey, Workspace } from '../access/workspace.js';
import { ApiIdempotencyKey, Idempotency } from '../http/idempotency.js';
import { DatasetsService } from './datasets.service.js';
import { FileLimits } from './file-limits.js';
import { receiveFile } from './receive-file.js';

const BINARY = { type: 'string', format: 'binary' };
const EXAMPLE_TABLE = `weight,pad,held
0.2,rubber,yes
0.4,foam,yes
0.5,steel,no
0.6,rubber,yes
0.7,foam,yes
0.9,rubber,yes
1.1,steel,no
1.2,foam,no
1.3,rubber,yes
1.5,steel,no
1.7,foam,no
1.9,rubber,no
`;

@ApiTags('Datasets')
@Controller('v1/datasets')
export class DatasetsController {
  constructor(
    private readonly datasets: DatasetsService,
    private readonly files: FileLimits,
    private readonly idempotency: Idempotency,
  ) {}

  @Post()
  @ApiOperation({
    summary: 'Upload a table',
    description:
      'CSV, TSV, JSON records or JSON Lines (each also gzipped), xlsx or Parquet. ' +
      'Every option is detected when left out; `readAs` and `findings` tell what was decided.',
    requestBody: {
      required: true,
      content: {
        'multipart/form-data': {
          schema: { type: 'object', required: ['file'], properties: { file: BINARY } },
        },
        'text/csv': { schema: { type: 'string' }, example: EXAMPLE_TABLE },
        'application/octet-stream': { schema: BINARY },
      },
    },
  })
  @ApiIdempotencyKey()
  @ApiCreatedResponse({ standardSchema: datasetSchema })
  async create(
    @Workspace() workspaceId: string,
    @Query({ schema: uploadQuerySchema }) query: UploadQuery,
    @Req() request: Request,
  ): Promise<Dataset> {
    return receiveFile(request, this.files.limits, (file) =>
      this.createOnce(
        request,
        workspaceId,
        (id) => this.datasets.create({ workspaceId, id }, file, query),
        file.digest,
      ),
    );
  }

  @Get()
  @ApiOperation({ summary: 'List datasets, newest first' })
  @ApiOkResponse({ standardSchema: pageSchema(datasetSummarySchema) })
  list(
    @Workspace() workspaceId: string,
    @Query({ schema: namedPageQuerySchema }) query: NamedPageQuery,
  ): Promise<Page<DatasetSummary>> {
    return this.datasets.list(workspaceId, query);
  }

  @Get(':id')
  @ApiOperation({ summary: 'How a dataset was read, and a profile of each column' })
  @ApiOkResponse({ standardSchema: datasetSchema })
  get(@Resource() key: ResourceKey): Promise<Dataset> {
    return this.datasets.get(key);
  }

  @Get(':id/rows')
  @Header('Content-Type', 'application/json')
  @ApiOperation({ summary: 'The rows as they were read' })
  @ApiOkResponse({ standardSchema: datasetRowsSchema })
  rows(@Resource() key: ResourceKey, @Query({ schema: pageQuerySchema }) query: PageQuery): Promise<string> {
    return this.datasets.rows(key, query);
  }

  @Get(':id/file')
  @ApiOperation({ summary: 'Download the file as it was sent' })
  @ApiProduces('application/octet-stream')
  @ApiOkResponse({ schema: BINARY })
  async file(@Resource() key: ResourceKey, @Res() response: Response): Promise<void> {
    const { name, bytes, content } = await this.datasets.file(key);
    await pipeline(content, response.attachment(name).type('bin').set('Content-Length', String(bytes)));
  }

  @Post(':id/reread')
  @ApiOperation({
    summary: "Read a dataset's file again, as a new dataset",
    description: "Use it to correct a type. The options replace the first dataset's own `options`.",
  })
  @ApiIdempotencyKey()
  @ApiCreatedResponse({ standardSchema: datasetSchema })
  reread(
    @Resource() key: ResourceKey,
    @Query({ schema: uploadQuerySchema }) query: UploadQuery,
    @Req() request: Request,
  ): Promise<Dataset> {
    return this.createOnce(request, key.workspaceId, (newId) => this.datasets.reread(key, newId, query));
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({
    summary: 'Delete a dataset',
    description: 'Refused while a job runs on it. Its models stay.',
  })
  @ApiNoContentResponse()
  delete(@Resource() key: ResourceKey): Promise<void> {
    return this.datasets.delete(key);
  }

  private async createOnce(
    request: Request,
    workspaceId: string,
    create: (id: string) => Promise<Dataset>,
    content?: string,
  ): Promise<Dataset> {
    const find = (id: string): Promise<Dataset | null> => this.datasets.find({ workspaceId, id });
    const dataset = await this.idempotency.once(request, { create, find, content });
    request.res?.location(`/v1/datasets/${dataset.id}`);
    return dataset;
  }
}
