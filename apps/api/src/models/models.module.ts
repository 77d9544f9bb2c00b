import { Module } from '@nestjs/common';
import { DatasetsModule } from '../datasets/datasets.module.js';
import { JobsModule } from '../jobs/jobs.module.js';
import { DownloadsController } from './downloads.controller.js';
import { ModelReports } from './model-reports.js';
import { ModelsController } from './models.controller.js';
import { ModelsService } from './models.service.js';
import { PredictController } from './predict.controller.js';
import { Predictor } from './predictor.js';

@Module({
  imports: [DatasetsModule, JobsModule],
  controllers: [ModelsController, DownloadsController, PredictController],
  providers: [ModelsService, ModelReports, Predictor],
})
export class ModelsModule {}
