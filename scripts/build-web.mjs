import { build } from 'esbuild';

await build({
  entryPoints: [
    { in: 'apps/web/src/main.tsx', out: 'main' },
    { in: 'apps/web/src/styles/style.css', out: 'style' },
    { in: 'apps/web/public/index.html', out: 'index' },
    { in: 'apps/web/public/icon.svg', out: 'icon' },
  ],
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: 'dist/apps/web',
  conditions: ['coppice-source'],
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  legalComments: 'linked',
  logLevel: 'warning',
});
