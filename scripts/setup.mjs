// Installs, generates and builds whatever is missing or stale. It runs before `npm install` has, so
// it imports nothing but Node itself.
import { execFileSync, execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const STAMPS = '.cache/setup';
/** Made from the build, and so no input of it. They are only types. */
const CLIENT_TYPES = join('libs', 'client', 'src', 'generated');
const node = (...args) => execFileSync(process.execPath, args, { stdio: ['ignore', 2, 2] });

/** In order. A step runs when its output is missing or its inputs have changed since its last run. */
const steps = [
  {
    name: 'install',
    doing: 'Installing packages',
    inputs: ['package-lock.json'],
    output: 'node_modules',
    // No package here needs its install script, and Prisma's would download an engine.
    // The last two options undo those that `npm link` or `npm pack` hands down to `prepare`.
    run: () =>
      execSync(
        'npm install --include=dev --ignore-scripts --no-save --no-audit --no-fund --loglevel=error --global=false --dry-run=false',
        { stdio: ['ignore', 2, 2] },
      ),
  },
  {
    name: 'kernels',
    doing: 'Compiling the kernels',
    inputs: ['libs/engine/src/kernels/assembly', 'scripts/build-kernels.mjs'],
    output: 'libs/engine/src/kernels/generated',
    run: () => node('scripts/build-kernels.mjs'),
  },
  {
    name: 'row-reader',
    doing: "Bundling the JavaScript export's reader",
    inputs: [
      'libs/engine/src/table',
      'libs/engine/src/model',
      'libs/engine/src/export/source/js-row.ts',
      'scripts/build-row-reader.mjs',
    ],
    output: 'libs/engine/src/export/source/generated',
    run: () => node('scripts/build-row-reader.mjs'),
  },
  {
    name: 'prisma',
    doing: 'Generating the database client',
    inputs: ['prisma/schema.prisma'],
    output: 'libs/platform/src/database/generated',
    // Prisma wants its native schema engine to exist, though generating never runs it.
    run: () =>
      execFileSync(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints'], {
        stdio: ['ignore', 'ignore', 2],
        env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
      }),
  },
  {
    name: 'build',
    doing: 'Building',
    inputs: ['apps', 'libs', 'tsconfig.json', 'tsconfig.build.json'],
    output: 'dist',
    run: () => {
      node('node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json');
      removeOrphans();
    },
  },
  {
    name: 'client',
    doing: "Generating the client's types",
    inputs: ['apps/api', 'libs/contracts', 'libs/engine', 'scripts/generate-client.mjs'],
    output: CLIENT_TYPES,
    run: () => node('scripts/generate-client.mjs'),
  },
  {
    name: 'web',
    doing: 'Bundling the dashboard',
    inputs: ['apps/web', 'libs', 'package-lock.json', 'scripts/build-web.mjs'],
    output: 'dist/apps/web',
    run: () => node('scripts/build-web.mjs'),
  },
];

function filesUnder(path) {
  if (!existsSync(path) || path === CLIENT_TYPES) return [];
  if (!statSync(path).isDirectory()) return path.endsWith('.spec.ts') ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** tsc leaves what it built from sources that are gone, and `npm pack` would ship it. */
function removeOrphans() {
  for (const built of filesUnder('dist')) {
    const [, source] = /^dist.(.*\bsrc\b.*)\.(js|js\.map|d\.ts)$/.exec(built) ?? [];
    if (source && !existsSync(`${source}.ts`)) rmSync(built);
  }
}

function fingerprint(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

mkdirSync(STAMPS, { recursive: true });
for (const { name, doing, inputs, output, run } of steps) {
  const stamp = join(STAMPS, name);
  const current = fingerprint(inputs);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === current) continue;
  console.error(`${doing}…`);
  rmSync(stamp, { force: true }); // a step that is interrupted must run again
  run();
  writeFileSync(stamp, current);
}
