import { Module } from '@nestjs/common';
import { Housekeeping } from './housekeeping.js';
import { Metrics } from './metrics.js';
import { OperationsController } from './operations.controller.js';

@Module({ controllers: [OperationsController], providers: [Metrics, Housekeeping] })
export class OperationsModule {}
