import { applyDecorators, Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { type DownloadQuery, downloadQuerySchema } from '#contracts/models.js';
import { EXPORT_FORMATS } from '#engine/export/export-model.js';
import { Resource, type ResourceKey } from '../access/workspace.js';
import { JobsService } from '../jobs/jobs.service.js';
import { ModelReports } from './model-reports.js';
import { ModelsService } from './models.service.js';
import { sendWritten } from './send-written.js';

const FORMATS = {
  ...EXPORT_FORMATS,
  json: { extension: 'json', contentType: 'application/json; charset=utf-8' },
};

function ApiDownload(summary: string): MethodDecorator {
  const description = '`json` can be uploaded again. `js`, `c` and `onnx` predict without Coppice.';
  return applyDecorators(
    ApiOperation({ summary, description }),
    ApiProduces('application/octet-stream'),
    ApiOkResponse({ schema: { type: 'string', format: 'binary' } }),
  );
}

@ApiTags('Models')
@Controller('v1')
export class DownloadsController {
  constructor(
    private readonly models: ModelsService,
    private readonly reports: ModelReports,
    private readonly jobs: JobsService,
  ) {}

  @Get('models/:id/download')
  @ApiDownload('Download a model')
  async download(
    @Resource() key: ResourceKey,
    @Query({ schema: downloadQuerySchema }) query: DownloadQuery,
    @Res() response: Response,
  ): Promise<void> {
    const model = await this.models.load(key);
    if (query.intervals === 'true') await this.reports.attachInterval(model);
    else await this.reports.attachStoredInterval(model);
    const { extension, contentType } = FORMATS[query.format];
    const stem = (model.row.name ?? 'model').replace(/[^\p{L}\p{N}_-]+/gu, '-');
    await sendWritten(response, async (path) => {
      await this.models.tasks.run('writeModel', { model, path, ...query });
      response.attachment(`${stem}.${extension}`).type(contentType);
    });
  }

  @Get('jobs/:id/model')
  @ApiDownload("Download a job's best model")
  async downloadBest(
    @Resource() key: ResourceKey,
    @Query({ schema: downloadQuerySchema }) query: DownloadQuery,
    @Res() response: Response,
  ): Promise<void> {
    await this.download({ ...key, id: await this.jobs.modelId(key) }, query, response);
  }
}
