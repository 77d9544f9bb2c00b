import { Module, type OnApplicationBootstrap } from '@nestjs/common';
import { DatasetsController } from './datasets.controller.js';
import { DatasetsService } from './datasets.service.js';
import { FileLimits } from './file-limits.js';
import { sweepScratchFiles } from './scratch-file.js';
import { PassingThreads } from './passing-threads.js';

@Module({
  controllers: [DatasetsController],
  providers: [PassingThreads, DatasetsService, FileLimits],
  exports: [DatasetsService, FileLimits],
})
export class DatasetsModule implements OnApplicationBootstrap {
  onApplicationBootstrap(): Promise<void> {
    return sweepScratchFiles();
  }
}
