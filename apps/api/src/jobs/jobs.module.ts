import { Module } from '@nestjs/common';
import { CoordinatorModule } from '#platform/jobs/coordinator.module.js';
import { ReportSender } from '../reports/report-sender.js';
import { PassingThreads } from '../datasets/passing-threads.js';
import { AlgorithmsController } from './algorithms.controller.js';
import { Demands } from './demands.js';
import { JobReportsController } from './job-reports.controller.js';
import { JobReportsService } from './job-reports.service.js';
import { JobRows } from './job-rows.js';
import { JobStream } from './job-stream.js';
import { JobWatcher } from './job-watcher.js';
import { JobsController } from './jobs.controller.js';
import { JobsService } from './jobs.service.js';
import { Planner } from './planner.js';
import { WorkersController } from './workers.controller.js';

@Module({
  imports: [CoordinatorModule],
  controllers: [JobsController, JobReportsController, AlgorithmsController, WorkersController],
  providers: [
    PassingThreads,
    JobRows,
    JobWatcher,
    JobStream,
    JobsService,
    Planner,
    Demands,
    JobReportsService,
    ReportSender,
  ],
  exports: [JobsService],
})
export class JobsModule {}
