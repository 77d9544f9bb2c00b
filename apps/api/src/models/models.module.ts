import { Module } from '@nestjs/common';
import { DatasetsModule } from '../datasets/datasets.module.js';
import { JobsModule } from '../jobs/jobs.module.js';
import { ReportSender } from '../reports/report-sender.js';
import { DownloadsController } from './downloads.controller.js';
import { ModelReports } from './model-reports.js';
import { ModelsController } from './models.controller.js';
import { ModelsService } from './models.service.js';
import { PredictController } from './predict.controller.js';
import { Predictor } from './predictor.js';
import { ReportsController } from './reports.controller.js';
import { ReportsService } from './reports.service.js';
import { TreesController } from './trees.controller.js';

@Module({
  imports: [DatasetsModule, JobsModule],
  controllers: [ModelsController, DownloadsController, PredictController, ReportsController, TreesController],
  providers: [ModelsService, ModelReports, Predictor, ReportsService, ReportSender],
})
export class ModelsModule {}
