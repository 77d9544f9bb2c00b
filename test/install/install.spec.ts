import { readdirSync, writeFileSync } from 'node:fs';
import { codeBlocks, REPOSITORY, Shell } from '../e2e/harness/shell.js';

const INSTALL_MS = 400_000;
const INSTALL = 'npm init --yes && npm install --prefer-offline --no-audit --no-fund';
const SHIPPED =
  /^(package\.json|README\.md|LICENSE|CHANGELOG\.md|prisma\/migrations\/.*\.sql|dist\/.*\.(js|d\.ts|css|html|svg))$/;

const SOURCES = {
  'npm pack': `(cd "${REPOSITORY}" && npm pack --silent --pack-destination "$0") && ${INSTALL} ./coppice-*.tgz`,
  // npm clones the last commit, and builds it with nothing but what is committed.
  'a git URL': `${INSTALL} "git+file://${REPOSITORY}"`,
};

describe.each(Object.entries(SOURCES))('installed in an empty folder from %s', (_source, install) => {
  const shell: Shell = new Shell(() => ({ COPPICE_DATA_DIR: shell.path('data'), PORT: '0' }));
  beforeAll(() => shell.run(install), INSTALL_MS);
  afterAll(() => shell.remove());

  it('holds built files and no others', () => {
    const root = shell.path('node_modules/coppice');
    const files = readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => `${parentPath}/${name}`.slice(root.length + 1));
    expect(files.filter((file) => !SHIPPED.test(file) && !file.startsWith('node_modules/'))).toEqual([]);
    expect(files.filter((file) => /\.spec\.|\/testing\//.test(file) && file.startsWith('dist/'))).toEqual([]);
  });

  it('trains and predicts', async () => {
    await shell.run('coppice train examples/penguins.csv --target species --time-limit 2');
    const { stdout } = await shell.run('coppice predict penguins.model.json examples/penguins.csv --json');
    expect(JSON.parse(stdout.split('\n')[0]).prediction).toBe('Adelie');
  });

  it('starts nothing when it is imported', async () => {
    const script = "await import('coppice'); console.log(JSON.stringify(process.getActiveResourcesInfo()))";
    const { stdout } = await shell.run(`node --input-type=module -e "${script}"`);
    expect(JSON.parse(stdout).filter((kind: string) => !/^(FSReq|CloseReq|PipeWrap)/.test(kind))).toEqual([]);
  });

  it('serves the dashboard and the API reference', async () => {
    const service = shell.start('exec coppice serve');
    try {
      const [url] = await service.printed(/http:\/\/127\.0\.0\.1:\d+(?=\/)/);
      const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())!;
      for (const path of [script, '/docs/swagger-ui-bundle.js']) {
        const reply = await fetch(new URL(path, url));
        expect(reply.headers.get('content-type')).toContain('javascript');
        expect((await reply.text()).length).toBeGreaterThan(1000);
      }
    } finally {
      await service.stop();
    }
  });

  it("types the walk-through's program, and rejects a wrong request", async () => {
    const wrong =
      "// @ts-expect-error\nawait coppice.startJob({ datasetId: 'id', target: 1 });\n// @ts-expect-error\nmodel.predict([]).nothing;";
    writeFileSync(shell.path('walk.mts'), codeBlocks('docs/walk-through.md', 'ts')[0] + wrong);
    const options = `--noEmit --strict --module nodenext --types node --typeRoots "${REPOSITORY}/node_modules/@types"`;
    const { stdout } = await shell.attempt(`"${REPOSITORY}/node_modules/.bin/tsc" ${options} walk.mts 2>&1`);
    expect(stdout).toBe('');
  });
});
