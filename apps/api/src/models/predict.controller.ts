import { Controller, HttpCode, Post, Query, Req, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { z } from 'zod';
import {
  type PredictQuery,
  predictQuerySchema,
  predictReplySchema,
  predictRequestSchema,
} from '#contracts/models.js';
import { InputError } from '#engine/table/input-error.js';
import { Settings } from '#platform/settings/settings.js';
import { Resource, type ResourceKey } from '../access/workspace.js';
import { FileLimits } from '../datasets/file-limits.js';
import { receiveFile } from '../datasets/receive-file.js';
import { readBody } from '../http/body.js';
import { ModelsService } from './models.service.js';
import { Predictor } from './predictor.js';

const FILE_TYPES = ['multipart', 'text/csv', 'text/tab-separated-values', 'application/octet-stream'];
const EXAMPLE_ROW = {
  age: 59,
  sex: 2,
  bmi: 32.1,
  bp: 101,
  s1: 157,
  s2: 93.2,
  s3: 38,
  s4: 4,
  s5: 4.86,
  s6: 87,
};

@ApiTags('Models')
@Controller('v1/models/:id/predict')
export class PredictController {
  constructor(
    private readonly models: ModelsService,
    private readonly predictor: Predictor,
    private readonly files: FileLimits,
    private readonly settings: Settings,
  ) {}

  @Post()
  @HttpCode(200)
  @ApiOperation({
    summary: 'Predict rows, or score a file',
    description:
      'JSON rows give JSON. A file of any accepted format gives CSV with a row for each row, and its findings ' +
      'in the `Coppice-Findings` header. The query options are for files.',
    requestBody: {
      required: true,
      content: {
        'application/json': {
          schema: z.toJSONSchema(predictRequestSchema, { target: 'openapi-3.0' }) as object,
          example: { rows: [EXAMPLE_ROW], explain: true },
        },
        'multipart/form-data': {
          schema: {
            type: 'object',
            required: ['file'],
            properties: { file: { type: 'string', format: 'binary' } },
          },
        },
      },
    },
  })
  @ApiOkResponse({ standardSchema: predictReplySchema })
  async predict(
    @Resource() key: ResourceKey,
    @Query({ schema: predictQuerySchema }) query: PredictQuery,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const model = await this.models.load(key);
    if (request.headers['content-type'] !== 'application/json' && request.is(FILE_TYPES)) {
      return receiveFile(request, this.files.limits, ({ path }) =>
        this.predictor.sendFile(model, path, query, response),
      );
    }
    const misplaced = Object.keys(query).at(0);
    if (misplaced)
      throw new InputError(
        `The query option "${misplaced}" is for files. With JSON rows, options go in the body.`,
        `/${misplaced}`,
      );
    const reply = await this.predictor.answerRows(model, await readBody(request, this.settings.maxJsonBytes));
    response.setHeader('Content-Type', 'application/json; charset=utf-8').end(reply);
  }
}
