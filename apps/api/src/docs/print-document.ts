// Prints the OpenAPI document. A preview builds no provider, so this needs no database.
import { NestFactory } from '@nestjs/core';
import { Settings } from '#platform/settings/settings.js';
import { ApiModule } from '../api.module.js';
import { createDocument } from './document.js';

const app = await NestFactory.create(ApiModule.forRoot(new Settings({})), {
  preview: true,
  logger: ['error'],
});
console.log(JSON.stringify(createDocument(app), null, 2));
