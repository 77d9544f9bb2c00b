// Bundles the code that reads a row into text, for the JavaScript export to carry.
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const SOURCE = 'libs/engine/src/export/source';

const { outputFiles } = await build({
  entryPoints: [`${SOURCE}/js-row.ts`],
  bundle: true,
  format: 'iife',
  globalName: 'reading',
  target: 'es2022',
  write: false,
});
mkdirSync(`${SOURCE}/generated`, { recursive: true });
writeFileSync(
  `${SOURCE}/generated/js-row.ts`,
  `export const ROW_READER: string = ${JSON.stringify(outputFiles[0].text)};\n`,
);
