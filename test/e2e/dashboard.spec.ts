import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { useBrowser } from './harness/browser.js';
import { useStack } from './harness/stack.js';
import { until } from './harness/until.js';

const MARKUP = `<img src=x onerror="alert('size')">`;
const ROWS = Array.from({ length: 240 }, (_, row) => {
  const [size, zone, kind] = [(row * 37) % 101, row % 3, row % 2 ? 'oak' : 'ash'];
  return [size, zone, kind, size * 2 + (zone === 1 ? 60 : 0) + (row % 7), size > 50 ? 'yes' : 'no'].join(';');
});
const CSV = [`"${MARKUP.replaceAll('"', '""')}";zone;__proto__;price;large`, ...ROWS].join('\n');
const FILE = { name: 'plots.csv', mimeType: 'text/csv', buffer: Buffer.from(CSV) };

const stack = useStack();
const session = useBrowser(() => stack.http.url);
const folder = mkdtempSync(join(tmpdir(), 'coppice-dashboard-'));
afterAll(() => rmSync(folder, { recursive: true }));

let page: Page;
beforeAll(() => void (page = session.page));

const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
const follow = (name: string) => page.getByRole('link', { name, exact: true }).click();
const chart = (name: string | RegExp) => page.locator('.chart').getByRole('group', { name });
const card = (name: string) => page.getByRole('region', { name, exact: true });
const idInAddress = () => new URL(page.url()).pathname.split('/')[2];
const run = (command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd: folder, encoding: 'utf8' });

const outdated = () => page.locator('[aria-busy=true]');
const settled = () => until(async () => (await page.locator('.loading, [aria-busy=true]').count()) === 0);

/** Holds the next request to an address back, until the result is called. */
async function hold(address: RegExp) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(address, (route) => released.then(() => route.fallback()), { times: 1 });
  return release;
}

async function saved(action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return readFileSync(path, 'utf8');
}

// One visit, in order: each step starts where the last one ended.
describe('the dashboard', () => {
  let datasetId: string;
  let modelId: string;

  async function predicted(size: number) {
    const row = { [MARKUP]: size, zone: '0', ['__proto__']: 'ash' };
    return (await stack.http.post(`/v1/models/${modelId}/predict`, { rows: [row] })).body.predictions[0]
      .prediction;
  }

  it('greets a newcomer, and explains a file that it cannot read', async () => {
    const response = await page.goto('/');
    expect(response!.headers()['content-security-policy']).toContain("default-src 'none'");
    await see('Bring a table');
    await page.getByLabel('Drop a table').setInputFiles({ ...FILE, buffer: Buffer.from('') });
    expect(await page.getByRole('alert').textContent()).toMatch(/empty|no rows/i);
  });

  it('shows how a table was read, with names as text, and corrects a type', async () => {
    await page.getByLabel('Drop a table').setInputFiles(FILE);
    await see('240 rows, 5 columns');
    expect(await card('How it was read').textContent()).toContain('Semicolon');
    const preview = page.getByRole('table', { name: 'Rows' });
    await preview.getByRole('columnheader', { name: MARKUP }).waitFor();
    expect(await preview.getByRole('row').nth(2).getByRole('cell').allTextContents()).toEqual(
      ROWS[1].split(';'),
    );

    const first = page.url();
    await page.getByLabel('Type of zone').selectOption('category');
    await press('Read it with these types');
    await page.waitForURL((url) => url.href !== first);
    datasetId = idInAddress();
    expect((await stack.http.get(`/v1/datasets/${datasetId}`)).body.columns[1].type).toBe('category');
    await follow('Tables');
    await follow('plots.csv (zone as categories)');
    expect(idInAddress()).toBe(datasetId);
  });

  it('builds a grid, counts its fits, and names a mistake before training', async () => {
    await page.getByLabel('Column to predict').selectOption('price');
    await follow('Grid and options');
    await page.getByLabel('Build a grid').check();
    await see('30 fits');
    await page.getByLabel('Add an algorithm').selectOption('tree');
    await press('Add an algorithm');
    await press('Remove boosting');
    await page.getByLabel('Add a parameter').selectOption('max_depth');
    await press('Add a parameter');
    await page.getByLabel('max_depth', { exact: true }).fill('0');
    await page.getByRole('alert').getByText('max_depth').waitFor();
    await page.getByLabel('max_depth', { exact: true }).fill('1, 2, 4');
    await see('15 fits');
    await page.getByText('Columns to learn from').click();
    await page.getByRole('checkbox', { name: 'large' }).uncheck();
    await press('Train');
    await see('Your model is ready');
    expect((await stack.http.get(`/v1/jobs/${idInAddress()}`)).body.request).toMatchObject({
      features: [MARKUP, 'zone', '__proto__'],
      models: [{ algorithm: 'tree', params: { max_depth: [1, 2, 4] } }],
    });
  });

  it('ranks and compares trials, and reruns with changes', async () => {
    await settled();
    await page.getByLabel('Compare trial 0').check();
    await page.getByLabel('Compare trial 2').check();
    await chart('Trials compared').waitFor();
    await chart('Tree: score by max_depth').waitFor();
    expect(await card('Leaderboard').getByRole('row').nth(1).textContent()).toContain('max_depth 4');

    await follow('Rerun with changes');
    expect(await page.getByLabel('max_depth', { exact: true }).inputValue()).toBe('1, 2, 4');
    await page.getByLabel('max_depth', { exact: true }).fill('3');
    await press('Train');
    await see('Your model is ready, after 1 trial');
  });

  it('leads the model page with the expected score, then the charts', async () => {
    await follow('Open the model');
    await see(/less error than giving every row the same answer/);
    modelId = idInAddress();
    await chart('Residuals').waitFor();
    await chart('Which columns matter').getByText('__proto__').first().waitFor({ state: 'attached' });
    await settled();
    const picture = await saved(() => press('Save as SVG: Which columns matter'));
    const viewer = await session.browser.newPage();
    await viewer.goto(`data:image/svg+xml,${encodeURIComponent(picture)}`);
    expect(await viewer.locator('parsererror').count()).toBe(0);
    expect(await viewer.locator('text').allTextContents()).toContain('__proto__');
    await viewer.close();
    await follow('Columns');
    await chart(`How predictions depend on ${MARKUP}`).waitFor();
    const release = await hold(/partial-dependence/);
    await page.getByLabel('Together with').selectOption('zone');
    expect(await outdated().locator('h2').allTextContents()).toEqual([`How predictions depend on ${MARKUP}`]);
    release();
    await settled();
    await page.reload();
    await chart(`How predictions depend on ${MARKUP} and zone`).waitFor();
    await chart('How each column moves predictions').waitFor();
  });

  it('explores the tree by keyboard, and prunes it', async () => {
    await follow('Trees');
    const boxes = chart('The tree for price').getByRole('button');
    await chart('Pruning path').waitFor();
    await until(async () => (await boxes.count()) === 15);
    await boxes.nth(1).press('Enter');
    await see('How rows get here');
    expect(await page.locator(':focus').getAttribute('data-node')).toBe(
      new URL(page.url()).searchParams.get('node'),
    );
    await page.getByRole('table', { name: 'Candidate splits' }).waitFor();
    await page.getByRole('slider').press('End');
    await until(async () => (await boxes.count()) === 1);
  });

  it('trains the tree that the slider shows, and then the unpruned one', async () => {
    const boxes = chart('The tree for price').getByRole('button');
    const trainAndCount = async (link: string) => {
      await follow(link);
      await press('Train');
      await follow('Open the model');
      await follow('Trees');
      await boxes.first().waitFor();
      return boxes.count();
    };
    await page.getByRole('slider').fill('3');
    const shown = await boxes.count();
    expect(shown).toBeLessThan(15);
    expect(await trainAndCount('Train it at this α')).toBe(shown);
    expect(await trainAndCount('Train it unpruned')).toBe(15);
    await page.goto(`/models/${modelId}`);
  });

  it('tries a row and scores a file', async () => {
    await follow('Predict');
    await page.getByLabel(MARKUP).fill('90');
    const expected = Number((await predicted(90)).toPrecision(4));
    await settled();
    expect(Number(await page.getByLabel('Prediction', { exact: true }).textContent())).toBe(expected);
    await chart('Why').waitFor();

    // With no frame painted in between, which is when a stale setting would be sent.
    const typeAndDrop = async (field: HTMLInputElement, text: string) => {
      field.value = 'price, net';
      field.dispatchEvent(new Event('input'));
      await Promise.resolve();
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'plots.csv'));
      document.querySelector('.drop')!.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    };
    const result = await saved(() =>
      page.getByLabel('Columns to copy').evaluate(typeAndDrop, CSV.replace('price', 'price, net')),
    );
    const lines = result.trim().split(/\r?\n/);
    expect(lines[0]).toBe('"price, net",prediction');
    expect(lines).toHaveLength(241);
  });

  it('downloads each format, with snippets that run', async () => {
    await follow('Download');
    for (const file of ['model.mjs', 'model.h', 'model.onnx', 'model.json']) {
      expect(await saved(() => press(`Download ${file}`))).toContain('zone');
    }
    const snippet = async (title: string) => (await card(title).locator('pre').textContent())!;
    const expected = await predicted(0);
    writeFileSync(join(folder, 'try.mjs'), await snippet('JavaScript'));
    expect(Number(/prediction\D+([\d.]+)/.exec(run(process.execPath, 'try.mjs'))![1])).toBeCloseTo(expected);
    writeFileSync(join(folder, 'try.cc'), await snippet('C and C++'));
    run('g++', 'try.cc', '-o', 'try');
    expect(Number(run('./try'))).toBeCloseTo(expected);
    const curl = (await snippet('Or leave it here')).replace('curl', 'curl -s');
    expect(JSON.parse(run('sh', '-c', curl)).predictions[0].prediction).toBe(expected);
  });

  it('takes a model back, and deletes it', async () => {
    await follow('Models');
    await page.getByLabel('Bring a model back').setInputFiles(join(folder, 'model.json'));
    await see('What it is made of');
    const imported = idInAddress();
    await press('Delete');
    await press('Delete the model');
    await page.waitForURL('/models');
    await page.goto(`/models/${imported}`);
    expect(await page.getByRole('alert').textContent()).toContain(imported);
  });

  it('leaves a user who has gone elsewhere during an upload where they are', async () => {
    await follow('Tables');
    const release = await hold(/datasets\?name=/);
    await page.getByLabel('Drop a table').setInputFiles(FILE);
    await follow('Jobs');
    await page.getByRole('table', { name: 'Jobs' }).waitFor();
    // The list is loaded again when the upload ends.
    await Promise.all([page.waitForRequest(/v1\/jobs\?/), release()]);
    expect(new URL(page.url()).pathname).toBe('/jobs');
  });

  it('follows a long job live, cancels it, and opens a trial that finished', async () => {
    const models = [{ algorithm: 'boosting', params: { learning_rate: { min: 0.01, max: 0.5 } } }];
    const search = { strategy: 'random', maxTrials: 10_000 };
    const job = await stack.http.launch({ datasetId, target: 'large', models, search });
    await page.goto(`/jobs/${job.id}`);
    await see('Best so far');
    const open = page.getByRole('button', { name: 'Open', exact: true }).first();
    await open.waitFor();

    // The final leaderboard must not depend on an answer from before the end.
    await page.goto('about:blank');
    const release = await hold(/\/trials\?/);
    await page.goto(`/jobs/${job.id}`);
    await press('Cancel');
    await see('Cancelled after');
    await open.click();
    release();
    await chart('Confusion matrix').waitFor();
  });

  it("turns a finding's advice into a filled form", async () => {
    await follow('See its job');
    await page
      .getByRole('listitem')
      .filter({ hasText: MARKUP })
      .getByText('Rerun without this column')
      .click();
    await settled();
    await page.getByText('Columns to learn from: 3 of 4').click();
    expect(await page.getByRole('checkbox', { name: MARKUP }).isChecked()).toBe(false);
  });

  it('trains at the press of one button', async () => {
    await page.goto(`/tables/${datasetId}`);
    await page.getByLabel('Column to predict').selectOption('large');
    await press('Train');
    await page.waitForURL('/jobs/*');
    const job = `/v1/jobs/${idInAddress()}`;
    expect((await stack.http.get(job)).body.request.search.strategy).toBe('auto');
    await stack.http.post(`${job}/cancel`);
  });

  it('remembers the dark theme', async () => {
    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    const light = await background();
    await page.getByLabel('Theme').selectOption('dark');
    await page.reload();
    await page.getByLabel('Theme').waitFor();
    expect(await background()).not.toBe(light);
  });

  it('asks for a key once the service has one', async () => {
    const key = await stack.createKey();
    await until(async () => (await stack.http.get('/v1/models')).status === 401);
    await page.goto(`/models/${modelId}`);
    await page.getByLabel('API key').fill('not-a-key');
    await press('Continue');
    await see('unknown or revoked');
    await page.getByLabel('API key').fill(key);
    await page.keyboard.press('Enter');
    await see('What to expect on new rows');
  });
});
