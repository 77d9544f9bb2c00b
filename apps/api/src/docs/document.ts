import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { problemSchema } from '#contracts/common.js';
import { VERSION } from '#platform/settings/package-root.js';

const DESCRIPTION = `Tunes decision trees, forests and boosting on your tables.

1. \`POST /v1/datasets\` uploads a table.
2. \`POST /v1/jobs\` starts a search on it.
3. \`GET /v1/jobs/{id}?wait=30\` answers when the search ends.
4. \`GET /v1/jobs/{id}/model\` downloads the best model, and \`POST /v1/models/{id}/predict\` uses it.`;

export function createDocument(app: INestApplication): OpenAPIObject {
  const description = new DocumentBuilder()
    .setTitle('Coppice')
    .setDescription(DESCRIPTION)
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API key' }, 'key')
    .addSecurityRequirements('key')
    .build();
  const document = SwaggerModule.createDocument(app, description, {
    operationIdFactory: (controller, method) => `${controller.replace(/Controller$/, '')}_${method}`,
  });

  const Problem = z.object(problemSchema.shape).toJSONSchema({ target: 'openapi-3.0' });
  Object.assign(document.components!.schemas!, { Problem });
  const content = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };
  for (const { get, post, delete: remove } of Object.values(document.paths)) {
    for (const operation of [get, post, remove]) {
      if (operation) operation.responses.default = { description: 'What went wrong', content };
    }
  }
  return document;
}
