import { fileURLToPath } from 'node:url';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { Response } from 'express';
import { PACKAGE_ROOT } from '#platform/settings/package-root.js';

const BUNDLE = fileURLToPath(new URL('dist/apps/web', PACKAGE_ROOT));

/** The addresses that the dashboard's own router answers. */
const PAGES = ['/', '/tables{/*rest}', '/jobs{/*rest}', '/models{/*rest}', '/key'];

/** Nothing inline and nothing from elsewhere, so that no column name could ever run as code. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** The files hold no data, and must load before a key is entered. */
export function serveDashboard(app: NestExpressApplication): void {
  const headers = { 'Content-Security-Policy': POLICY, 'Referrer-Policy': 'no-referrer' };
  app.useStaticAssets(BUNDLE, {
    prefix: '/assets',
    index: false,
    redirect: false,
    setHeaders: (response: Response) => response.set(headers),
  });
  const server = app.getHttpAdapter().getInstance();
  // One by one, since the request log names a route by its one path.
  for (const page of PAGES) {
    server.get(page, (_request, response) => response.sendFile('index.html', { root: BUNDLE, headers }));
  }
}
