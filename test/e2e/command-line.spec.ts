import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { Shell } from './harness/shell.js';
import { useStack } from './harness/stack.js';

const stack = useStack();
const shell = new Shell(() => ({ COPPICE_URL: stack.http.url })).link();
afterAll(() => shell.remove());

const TRAIN = 'coppice train examples/penguins.csv';
const GRID = `--request '{"models": [{"algorithm": "tree", "params": {"max_depth": [2, 4]}}], "cv": {"folds": 9}}'`;
const json = async (script: string) => JSON.parse((await shell.run(script)).stdout);

describe('a trained model', () => {
  let result: any;
  beforeAll(async () => {
    result = await json(`${TRAIN} -t species ${GRID} --folds 3 --exclude year --name birds --json`);
  });

  it('comes from the request, with the other options laid over it', () => {
    expect(result.job.request).toMatchObject({ cv: { folds: 3 }, name: 'birds' });
    expect(result.leaderboard.map((trial: any) => trial.params.max_depth).sort()).toEqual([2, 4]);
    expect(result.importance.features.map(({ name }: any) => name)).not.toContain('year');
    expect(result.file).toBe('birds.model.json');
  });

  it('scores a file or a pipe without a service, as the service does', async () => {
    const served = await shell.run(
      `curl -sf "$COPPICE_URL/v1/models/${result.job.best.modelId}/predict?keep=year" -F file=@examples/penguins.csv`,
    );
    const { stdout } = await shell.run(
      'gzip < examples/penguins.csv | coppice predict birds.model.json - --keep year',
    );
    expect(stdout).toBe(served.stdout);
    expect(stdout.trim().split('\n')).toHaveLength(345);
  });

  it('answers in JSON lines, and ends quietly when its reader does', async () => {
    const many = 'cat examples/penguins.csv <(for i in {1..50}; do tail -n +2 examples/penguins.csv; done)';
    const { stdout, stderr } = await shell.run(
      `${many} | coppice predict birds.model.json - --json --keep year | head -1`,
    );
    expect(JSON.parse(stdout)).toMatchObject({ prediction: 'Adelie', kept: { year: '2007' } });
    expect(stderr).toBe('');
  });

  it('is listed, and downloads by its job or by itself without replacing a file unasked', async () => {
    expect(await json('coppice jobs --name birds --json')).toMatchObject([{ id: result.job.id }]);
    expect((await json(`coppice download ${result.job.id} --json`)).file).toBe('birds-2.model.json');
    await shell.run(`coppice download ${result.job.best.modelId} -o birds.h --prefix bird`);
    expect(shell.read('birds.h')).toContain('bird_predict(');
  });

  it('leaves an earlier output alone when scoring fails, and never overwrites its input', async () => {
    writeFileSync(shell.path('scored.csv'), 'earlier');
    const damaged = '(cat examples/penguins.csv; echo Adelie,Dream,long,1,1,1,male,2007)';
    const failed = await shell.attempt(`${damaged} | coppice predict birds.model.json - -o scored.csv`);
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('"long"') });
    expect(shell.read('scored.csv')).toBe('earlier');
    expect(readdirSync(shell.folder).filter((name) => name.endsWith('.partial'))).toEqual([]);

    const refused = await shell.attempt('coppice predict birds.model.json scored.csv -o ./scored.csv');
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('would overwrite an input') });
  });
});

it("prints results on stdout and notes on stderr, with a column's name as plain text", async () => {
  const renamed = String.raw`sed $'1s/flipper_length_mm/\e[2Jflipper/' examples/penguins.csv`;
  const { stdout, stderr } = await shell.run(
    `${renamed} | coppice train - -t sex --missing NA --algorithm tree -o sex.json`,
  );
  expect(stdout).toMatch(/Leaderboard.*Expected on new data.*Findings.*Importance.*Saved sex.json/s);
  expect(stdout).toContain(String.raw`\u001b[2Jflipper`);
  expect(stdout + stderr).not.toContain('\x1b');
  expect(stderr).toContain('344 rows');
});

it('downloads the intervals that a job did not fit', async () => {
  const { job } = await json(
    `${TRAIN} -t body_mass_g --algorithm tree --request '{"reports": []}' -o mass.json --json`,
  );
  const predict = 'coppice predict mass.json examples/penguins.csv --interval 0.9';
  expect(await shell.attempt(predict)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--intervals'),
  });
  const { stdout } = await shell.run(`coppice download ${job.id} --intervals -o mass.json && ${predict}`);
  expect(stdout).toMatch(/^prediction,low,high/);
});

it('cancels its job on Ctrl-C', async () => {
  const training = shell.start(`exec ${TRAIN} -t sex --time-limit 600 -o never.json`);
  const [, id] = await training.printed(/Started job (\S+)\./);
  expect(await training.stop('SIGINT')).toBe(130);
  expect(existsSync(shell.path('never.json'))).toBe(false);
  expect(await shell.attempt(`coppice jobs ${id} --wait`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cancelled'),
  });
});

it.each([
  [`${TRAIN} -t specis`, 1, 'Did you mean "species"?'],
  [`${TRAIN} -t sex -o nowhere/model.json`, 1, 'nowhere: no such file or directory'],
  [`${TRAIN} -t sex --request '{"cv": }'`, 1, '--request is not JSON'],
  ['coppice predict examples/penguins.csv examples/penguins.csv', 1, 'JSON'],
  [`${TRAIN} -t sex --folds many`, 2, 'Use a number'],
  [TRAIN, 2, '--target'],
])('%s ends with code %i and names the cause', async (script, code, cause) => {
  const result = await shell.attempt(script);
  expect(result).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

it('brings up its own service, where two trainings take turns and their jobs stay', async () => {
  const own = { COPPICE_URL: undefined, COPPICE_DATA_DIR: shell.path('data') };
  await Promise.all(
    ['sex', 'island'].map((target) =>
      shell.run(`${TRAIN} -t ${target} --algorithm tree -o ${target}.onnx`, own),
    ),
  );
  expect((await shell.run('coppice jobs', own)).stdout.match(/succeeded/g)).toHaveLength(2);
  expect(existsSync(shell.path('data/postgres/postmaster.pid'))).toBe(false);
});
