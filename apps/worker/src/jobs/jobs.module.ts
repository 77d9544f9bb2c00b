import { type DynamicModule, Module } from '@nestjs/common';
import { IdleCores } from '#engine/learn/crew/cores.js';
import { CoordinatorModule } from '#platform/jobs/coordinator.module.js';
import type { Settings } from '#platform/settings/settings.js';
import { ReportMaker } from '../reports/report-maker.js';
import { reportProcessor } from '../reports/report-processor.js';
import { fitProcessors } from './fit-processors.js';
import { Presence } from './presence.js';
import { Problems } from './problems.js';
import { Shift } from './shift.js';
import { Sweep } from './sweep.js';
import { TaskExecutor } from './task-executor.js';
import { TaskRunner } from './task-runner.js';
import { IDLE_CORES, ThreadGate } from './thread-gate.js';

@Module({
  imports: [CoordinatorModule],
  providers: [ThreadGate, Problems, ReportMaker, TaskExecutor, TaskRunner, Presence, Sweep, Shift],
  exports: [ThreadGate, Problems],
})
export class JobsModule {
  static forRoot(settings: Settings): DynamicModule {
    // Threads inherit this when they start, which is after every module is declared.
    const cores = { provide: IDLE_CORES, useValue: IdleCores.share(settings.threads) };
    return {
      module: JobsModule,
      global: true,
      providers: [cores, ...fitProcessors(settings), reportProcessor(settings)],
    };
  }
}
