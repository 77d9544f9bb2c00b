import { type DynamicModule, Module } from '@nestjs/common';
import { PlatformModule } from '#platform/platform.module.js';
import type { Settings } from '#platform/settings/settings.js';
import { AccessModule } from './access/access.module.js';
import { DatasetsModule } from './datasets/datasets.module.js';
import { HttpModule } from './http/http.module.js';
import { JobsModule } from './jobs/jobs.module.js';
import { ModelsModule } from './models/models.module.js';
import { OperationsModule } from './operations/operations.module.js';

@Module({
  imports: [
    // Swagger UI lists the resources in this order.
    DatasetsModule,
    JobsModule,
    ModelsModule,
    OperationsModule,
    AccessModule,
    HttpModule,
  ],
})
export class ApiModule {
  static forRoot(settings: Settings): DynamicModule {
    return { module: ApiModule, imports: [PlatformModule.forRoot(settings, 'api')] };
  }
}
