import { writeFileSync } from 'node:fs';
import { transformSync } from '@swc/core';
import { codeBlocks, REPOSITORY, Shell } from './harness/shell.js';
import type { Program } from './harness/processes.js';

const DOCUMENTED_URL = 'http://127.0.0.1:3000';
/** The mass in grams that the walk-through's penguin should come near. */
const GENTOO = { asymmetricMatch: (grams: number) => grams > 4500 && grams < 5700 };

const shell = new Shell(() => ({ COPPICE_DATA_DIR: shell.path('data'), PORT: '0' })).link();
const [start, firstJob, demoAndTests] = codeBlocks('README.md', 'sh');
let service: Program;
let url: string;

beforeAll(async () => {
  service = shell.start(`cd "${REPOSITORY}" && exec ${start}`);
  [url] = await service.printed(/http:\/\/127\.0\.0\.1:\d+(?=\/)/);
});
afterAll(async () => {
  await service.stop();
  shell.remove();
});

const onThisService = (code: string) => code.replaceAll(DOCUMENTED_URL, url);
const lastNumber = (text: string) => Number(text.trim().split('\n').at(-1));

/** Unlike the docs' reader, a script would not notice a refusal. */
const runCurl = (script: string) =>
  shell.run(`curl() { command curl --fail-with-body "$@"; }\n${onThisService(script)}`);

describe('the README', () => {
  it('leads from a clone to a downloaded model', async () => {
    expect(JSON.parse((await runCurl(firstJob)).stdout)).toMatchObject({ status: 'succeeded' });
    expect(JSON.parse(shell.read('penguins.model.json'))).toMatchObject({ target: 'species' });
  });

  it('has a demo that ends with the leaderboard, the importances and a model', async () => {
    const [demo] = demoAndTests.split('\n');
    const options = `--time-limit 2 -o ${shell.path('demo.json')}`;
    const { stdout } = await shell.run(`cd "${REPOSITORY}" && ${demo} -- ${options}`);
    expect(stdout).toMatch(/Kristen Gorman.*Leaderboard.*Importance.*Saved/s);
    expect(JSON.parse(shell.read('demo.json'))).toMatchObject({ target: 'body_mass_g' });
  });
});

describe('the walk-through', () => {
  const code = (language: string) => onThisService(codeBlocks('docs/walk-through.md', language).join('\n'));

  it('runs with curl', async () => {
    const { stdout } = await runCurl(code('sh'));
    expect(Number(/"prediction": ([\d.]+)/.exec(stdout)?.[1])).toEqual(GENTOO);
    expect(stdout).toMatch(/^flipper_length_mm,/m);
    expect(shell.read('evaluation.svg')).toContain('<svg');
    expect(shell.read('scored.csv').trim().split('\n')).toHaveLength(345);
    expect(JSON.parse(shell.read('mass.model.json'))).toMatchObject({ target: 'body_mass_g' });
  });

  it('runs with Python', async () => {
    writeFileSync(shell.path('walk.py'), code('python'));
    // A system package of requests serves only the system's Python.
    const { stdout } = await shell.run(
      'if python3 -c "import requests"; then python3 walk.py; else /usr/bin/python3 walk.py; fi',
    );
    expect(lastNumber(stdout)).toEqual(GENTOO);
  });

  it('runs with TypeScript', async () => {
    const jsc = { parser: { syntax: 'typescript' }, target: 'es2022' } as const;
    writeFileSync(shell.path('walk.mjs'), transformSync(code('ts'), { jsc }).code);
    expect(lastNumber((await shell.run('node walk.mjs')).stdout)).toEqual(GENTOO);
  });
});

describe('a model from the command line', () => {
  const user = new Shell(() => ({ COPPICE_URL: url })).link();
  let ids: { JOB: string; MODEL: string };
  const runModule = async (code: string) => {
    writeFileSync(user.path('snippet.mjs'), code);
    return JSON.parse((await user.run('node snippet.mjs')).stdout);
  };

  beforeAll(async () => {
    const script = codeBlocks('docs/command-line.md', 'sh').join('\n');
    await user.run(script.replace('--target species', '$& --name penguins --max-trials 2'));
    const [job] = JSON.parse((await user.run('coppice jobs --name penguins --json')).stdout);
    ids = { JOB: job.id, MODEL: job.best.modelId };
    await user.run(onThisService(codeBlocks('docs/exports.md', 'sh')[0]), ids);
  });
  afterAll(() => user.remove());

  it('scores a file', () => {
    expect(user.read('scored.csv')).toMatch(/^prediction,probability_Adelie.*\r\nAdelie,/);
    expect(user.read('sex.onnx')).toContain('TreeEnsemble');
  });

  it('runs as JavaScript', async () => {
    const [code] = codeBlocks('docs/exports.md', 'js');
    const answer = await runModule(
      `${code.replace('predict({', 'const answer = $&')}\nconsole.log(JSON.stringify(answer));`,
    );
    expect(answer.prediction).toBe('Chinstrap');
  });

  it('runs as C', async () => {
    const [include, ...body] = codeBlocks('docs/exports.md', 'c')[0].split('\n');
    writeFileSync(user.path('main.cpp'), `#include <stdio.h>\n${include}\nint main() {${body.join('\n')}}`);
    const { stdout } = await user.run('c++ -Wall -Werror main.cpp -o main && ./main');
    expect(Number(stdout)).toBeGreaterThan(0.3);
  });

  it('goes back up through the client, and scores the file alike', async () => {
    const result = await runModule(`import { openAsBlob } from 'node:fs';
      import { Client } from 'coppice';
      const client = new Client({ url: '${url}' });
      const { id } = await client.importModel(await openAsBlob('penguins.model.json'));
      const { csv, findings } = await client.predictFile(id, await openAsBlob('examples/penguins.csv'));
      console.log(JSON.stringify({ text: await new Response(csv).text(), findings }));`);
    expect(result).toEqual({ text: user.read('scored.csv'), findings: [] });
  });

  it('is found by the client, and predicts in process', async () => {
    const [listing, predicting] = codeBlocks('docs/client.md', 'ts');
    const result = await runModule(`import { Client, loadModel } from 'coppice';
      const client = new Client({ url: '${url}' });
      ${listing}${predicting}
      console.log(JSON.stringify({ data, predictions }));`);
    expect(result.data.items).toMatchObject([{ id: ids.MODEL }]);
    expect(result.predictions).toMatchObject([{ prediction: 'Gentoo', contributions: expect.any(Object) }]);
  });
});

it('takes the grid of the page on GridSearchCV', async () => {
  writeFileSync(shell.path('grid.json'), codeBlocks('docs/from-gridsearchcv.md', 'json')[0]);
  const { stdout } = await shell.run(
    'coppice train examples/penguins.csv -t species --request grid.json --json',
  );
  expect(JSON.parse(stdout).job).toMatchObject({ metric: 'log_loss', progress: { trialsDone: 6 } });
});
