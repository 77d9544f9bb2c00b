// Times one row in the JavaScript and C exports: npm run build && node test/bench/exports.mjs
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { exportModel } from '#engine/export/export-model.js';
import { fitOne } from '#engine/learn/learner.js';
import { learnerNamed } from '#engine/learn/learners.js';
import { withDefaults } from '#engine/learn/params.js';
import { Random } from '#engine/table/random.js';

const ROWS = 10_000;
const PASSES = 20;
const SHAPES = { 'depth 3': { max_depth: 3 }, '31 leaves': { max_leaf_nodes: 31 } };

const random = new Random(0);
const names = Array.from({ length: 20 }, (_, index) => `x${index}`);
const rows = Array.from({ length: ROWS }, () => names.map(() => random.normal()));
const signal = (row) => row.reduce((sum, value, index) => sum + Math.sin(value + row[0] * (index % 2)), 0);

function boostedModel(params) {
  const columns = names.map((_, index) => ({
    values: Float64Array.from(rows, (row) => row[index]),
    levelCount: 0,
  }));
  const target = { values: Float64Array.from(rows, (row) => Number(signal(row) > 0)), classCount: 2 };
  const data = { features: { rowCount: ROWS, columns }, target, featureNames: names, classNames: ['0', '1'] };
  const learner = learnerNamed('boosting');
  const settings = withDefaults(learner.params, { n_estimators: 100, ...params }, { task: 'classification' });
  const { member } = fitOne(learner, settings, {
    data,
    rows: Uint32Array.from(rows.keys()),
    seed: 0,
    keepMember: true,
  });
  return {
    task: 'classification',
    target: 'model',
    classes: [0, 1],
    inputs: names.map((name) => ({ name, type: 'number' })),
    features: names.map((_, input) => ({ kind: 'input', input })),
    members: [{ weight: 1, member }],
  };
}

/** CPU microseconds for one row. Every call has another row, so that branches cannot be learned. */
async function timeJs(model, folder) {
  const path = join(folder, 'model.mjs');
  writeFileSync(path, [...exportModel(model, 'js')].join(''));
  const { predict } = await import(pathToFileURL(path));
  const objects = rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
  objects.forEach(predict);
  const start = process.cpuUsage();
  for (let pass = 0; pass < PASSES; pass++) objects.forEach(predict);
  return process.cpuUsage(start).user / (PASSES * ROWS);
}

function timeC(model, folder) {
  writeFileSync(join(folder, 'model.h'), [...exportModel(model, 'c')].join(''));
  writeFileSync(
    join(folder, 'main.c'),
    `#include <stdio.h>
    #include <time.h>
    #include "model.h"
    static const double rows[][MODEL_FEATURES] = {${rows.map((row) => `{${row}}`)}};
    int main(void) {
      double out[MODEL_OUTPUTS];
      volatile int chosen;
      clock_t start = clock();
      for (int call = 0; call < ${PASSES * ROWS}; call++) chosen = model_predict(rows[call % ${ROWS}], out);
      printf("%f", 1e6 * (clock() - start) / CLOCKS_PER_SEC / ${PASSES * ROWS});
    }`,
  );
  execFileSync('gcc', ['-O2', 'main.c', '-lm'], { cwd: folder });
  return Number(execFileSync('./a.out', { cwd: folder }));
}

for (const [shape, params] of Object.entries(SHAPES)) {
  const model = boostedModel(params);
  const folder = mkdtempSync(join(tmpdir(), 'coppice-bench-'));
  const [js, c] = [await timeJs(model, folder), timeC(model, folder)];
  rmSync(folder, { recursive: true });
  console.log(`100 trees of ${shape}: js ${js.toFixed(1)} µs, c ${c.toFixed(1)} µs`);
}
