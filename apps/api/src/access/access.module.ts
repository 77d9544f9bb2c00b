import { Module } from '@nestjs/common';
import { Gate } from './gate.js';
import { KeyCache } from './key-cache.js';

@Module({ providers: [Gate, KeyCache] })
export class AccessModule {}
