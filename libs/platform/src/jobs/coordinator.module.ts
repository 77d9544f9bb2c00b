import { Module } from '@nestjs/common';
import { Coordinator } from './coordinator.js';
import { TaskQueues } from './task-queues.js';

@Module({ providers: [Coordinator, TaskQueues], exports: [Coordinator, TaskQueues] })
export class CoordinatorModule {}
