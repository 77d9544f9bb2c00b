import { readFileSync } from 'node:fs';

/** The folder of package.json, from the sources under test and from their build in dist alike. */
export const PACKAGE_ROOT = new URL(
  import.meta.url.replace(/(dist\/)?libs\/platform\/src\/settings\/[^/]+$/, ''),
);

const manifest = readFileSync(new URL('package.json', PACKAGE_ROOT), 'utf8');
export const { version: VERSION } = JSON.parse(manifest) as { version: string };
