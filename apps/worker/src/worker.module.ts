import { type DynamicModule, Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { PlatformModule } from '#platform/platform.module.js';
import type { Settings } from '#platform/settings/settings.js';
import { JobsModule } from './jobs/jobs.module.js';
import { TaskObserver } from './task-observer.js';

@Module({
  imports: [DiscoveryModule],
  providers: [TaskObserver],
})
export class WorkerModule {
  static forRoot(settings: Settings): DynamicModule {
    return {
      module: WorkerModule,
      imports: [PlatformModule.forRoot(settings, 'worker'), JobsModule.forRoot(settings)],
    };
  }
}
