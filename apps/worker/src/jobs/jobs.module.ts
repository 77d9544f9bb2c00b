import { type DynamicModule, Module } from '@nestjs/common';
import { CoordinatorModule } from '#platform/jobs/coordinator.module.js';
import type { Settings } from '#platform/settings/settings.js';
import { fitProcessors } from './fit-processors.js';
import { Presence } from './presence.js';
import { Problems } from './problems.js';
import { Shift } from './shift.js';
import { Sweep } from './sweep.js';
import { TaskExecutor } from './task-executor.js';
import { TaskRunner } from './task-runner.js';
import { ThreadGate } from './thread-gate.js';

@Module({
  imports: [CoordinatorModule],
  providers: [ThreadGate, Problems, TaskExecutor, TaskRunner, Presence, Sweep, Shift],
  exports: [ThreadGate, Problems],
})
export class JobsModule {
  static forRoot(settings: Settings): DynamicModule {
    return { module: JobsModule, global: true, providers: fitProcessors(settings) };
  }
}
