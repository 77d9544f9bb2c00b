import { Controller, Delete, Get, HttpCode, Post, Query, Req } from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import type { Request } from 'express';
import { z } from 'zod';
import { type NamedPageQuery, namedPageQuerySchema, type Page, pageSchema } from '#contracts/common.js';
import { modelSchema, modelSummarySchema, uploadModelQuerySchema } from '#contracts/models.js';
import type { Model, ModelSummary, UploadModelQuery } from '#contracts/models.js';
import {
  FORMAT_NAME,
  FORMAT_VERSION,
  type ModelJson,
  modelJsonSchema,
} from '#engine/model/format/json-schema.js';
import { Resource, type ResourceKey, Workspace } from '../access/workspace.js';
import { FileLimits } from '../datasets/file-limits.js';
import { receiveFile } from '../datasets/receive-file.js';
import { ApiIdempotencyKey, Idempotency } from '../http/idempotency.js';
import { ModelsService } from './models.service.js';

const STUMP = [
  { feature: 0, threshold: 27.25, left: 1, right: 2, value: 152 },
  { value: 118 },
  { value: 210 },
];
const EXAMPLE_MODEL: ModelJson = {
  format: FORMAT_NAME,
  version: FORMAT_VERSION,
  task: 'regression',
  target: 'progression',
  classes: [],
  inputs: [{ name: 'bmi', type: 'number' }],
  features: [{ kind: 'input', input: 0 }],
  members: [
    {
      weight: 1,
      member: {
        kind: 'trees',
        algorithm: 'tree',
        link: 'identity',
        base: [0],
        combine: 'mean',
        treesPerRound: 1,
        trees: [STUMP],
      },
    },
  ],
};

@ApiTags('Models')
@Controller('v1/models')
export class ModelsController {
  constructor(
    private readonly models: ModelsService,
    private readonly files: FileLimits,
    private readonly idempotency: Idempotency,
  ) {}

  @Post()
  @ApiOperation({
    summary: 'Upload a model',
    description:
      'A JSON download, as the body or as a multipart `file`. `GET /v1/models/schema` describes it.',
    requestBody: {
      required: true,
      content: { 'application/json': { schema: { type: 'object' }, example: EXAMPLE_MODEL } },
    },
  })
  @ApiIdempotencyKey()
  @ApiCreatedResponse({ standardSchema: modelSchema })
  async create(
    @Workspace() workspaceId: string,
    @Query({ schema: uploadModelQuerySchema }) { name }: UploadModelQuery,
    @Req() request: Request,
  ): Promise<Model> {
    const model = await receiveFile(request, this.files.limits, ({ path, digest }) =>
      this.idempotency.once(request, {
        create: (id) => this.models.create({ workspaceId, id }, path, name ?? null),
        find: (id) => this.models.find({ workspaceId, id }),
        content: digest,
      }),
    );
    request.res?.location(`/v1/models/${model.id}`);
    return model;
  }

  @Get()
  @ApiOperation({ summary: 'List models, newest first' })
  @ApiOkResponse({ standardSchema: pageSchema(modelSummarySchema) })
  list(
    @Workspace() workspaceId: string,
    @Query({ schema: namedPageQuerySchema }) query: NamedPageQuery,
  ): Promise<Page<ModelSummary>> {
    return this.models.list(workspaceId, query);
  }

  @Get('schema')
  @ApiOperation({ summary: 'The JSON Schema of a downloaded model' })
  @ApiOkResponse({ schema: { type: 'object' } })
  schema(): object {
    return z.toJSONSchema(modelJsonSchema);
  }

  @Get(':id')
  @ApiOperation({ summary: 'What a model predicts, from which columns, and the reports that apply' })
  @ApiOkResponse({ standardSchema: modelSchema })
  get(@Resource() key: ResourceKey): Promise<Model> {
    return this.models.get(key);
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Delete a model and its reports' })
  @ApiNoContentResponse()
  delete(@Resource() key: ResourceKey): Promise<void> {
    return this.models.delete(key);
  }
}
