import { Module } from '@nestjs/common';
import { CoordinatorModule } from '#platform/jobs/coordinator.module.js';
import { AlgorithmsController } from './algorithms.controller.js';
import { JobRows } from './job-rows.js';
import { JobStream } from './job-stream.js';
import { JobWatcher } from './job-watcher.js';
import { JobsController } from './jobs.controller.js';
import { JobsService } from './jobs.service.js';
import { Planner } from './planner.js';
import { WorkersController } from './workers.controller.js';

@Module({
  imports: [CoordinatorModule],
  controllers: [JobsController, AlgorithmsController, WorkersController],
  providers: [JobRows, JobWatcher, JobStream, JobsService, Planner],
  exports: [JobsService],
})
export class JobsModule {}
