import type { NestExpressApplication } from '@nestjs/platform-express';
import type { OpenAPIObject } from '@nestjs/swagger';
import swaggerUi from 'swagger-ui-express';
import { createDocument } from './document.js';

export function serveDocs(app: NestExpressApplication): void {
  const server = app.getHttpAdapter().getInstance();
  // Built on first request, to keep it out of the start-up time.
  let document: OpenAPIObject | undefined;
  server.get('/openapi.json', (_request, response) => void response.json((document ??= createDocument(app))));
  server.use(
    '/docs',
    swaggerUi.serve,
    swaggerUi.setup(undefined, {
      customSiteTitle: 'Coppice API',
      customCss: '.swagger-ui .topbar { display: none }',
      // Left on, the validator would send the document's address to swagger.io.
      swaggerOptions: { url: '/openapi.json', validatorUrl: null, tryItOutEnabled: true },
    }),
  );
}
