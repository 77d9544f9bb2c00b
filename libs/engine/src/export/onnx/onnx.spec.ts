import { createRequire } from 'node:module';
import { randomModel } from '../../model/testing/random-model.js';
import { CASES } from '../testing/cases.js';
import { expectOutcome, exported, runAmong } from '../testing/run-exports.js';
import type { Case } from '../testing/run-exports.js';

// ONNX Runtime checks arrays with instanceof, which fails in Jest's sandbox, so it gets its own process.
const RUNNER = `
const { readFileSync } = require('node:fs');
const ort = require(${JSON.stringify(createRequire(import.meta.url).resolve('onnxruntime-web'))});
ort.env.wasm.numThreads = 1;
(async () => {
  const results = [];
  for (const [index, columns] of require('./columns.json').entries()) {
    const session = await ort.InferenceSession.create(readFileSync(index + '.onnx'));
    const feed = Object.create(null);
    columns.forEach(({ type, values }, input) => {
      feed[session.inputNames[input]] = new ort.Tensor(type, values.map((value) => value ?? NaN), [values.length, 1]);
    });
    const outputs = Object.entries(await session.run(feed)).map(([name, { type, dims, data }]) => [
      name,
      { type, dims, data: Array.from(data, (value) => (type === 'int64' ? Number(value) : value)) },
    ]);
    results.push({ inputNames: session.inputNames, ...Object.fromEntries(outputs) });
  }
  console.log(JSON.stringify(results));
})();
`;

function runAll(cases: Case[]) {
  const columns = cases.map(({ model, inputs }) =>
    model.inputs.map(({ levels }, input) => ({
      type: levels ? 'string' : 'float64',
      values: Array.from(inputs.columns[input].values, (value, row) =>
        levels ? (levels[value] ?? ['', 'never seen'][row % 2]) : value,
      ),
    })),
  );
  const files = Object.fromEntries(
    cases.map(({ model }, index) => [`${index}.onnx`, exported(model, 'onnx')]),
  );
  const all = { ...files, 'columns.json': JSON.stringify(columns), 'run.cjs': RUNNER };
  // Optimising the runtime's own code would take far longer than these few rows do.
  return JSON.parse(runAmong(all, [process.execPath, '--liftoff-only', 'run.cjs']));
}

describe('the ONNX export, in ONNX Runtime', () => {
  const results = new Map();
  beforeAll(() => {
    runAll(CASES.map(([, subject]) => subject)).forEach((result, index) =>
      results.set(CASES[index][0], result),
    );
  });

  it.each(CASES)('agrees with the engine on %s', (name, subject) => {
    const { prediction, probabilities } = results.get(name);
    const numbers = (probabilities ?? prediction).data;
    expect(prediction.dims).toEqual([subject.inputs.rowCount, 1]);
    expectOutcome({ numbers, labels: probabilities ? prediction.data : [] }, subject, 1e-6);
  });

  it('names its inputs after the columns, unless an output has that name', () => {
    expect(results.get('random model 0').inputNames).toEqual(
      randomModel(0).model.inputs.map(({ name }) => name),
    );
    expect(results.get('awkward names').inputNames).toEqual(
      expect.arrayContaining(['__proto__', 'größe 高さ', 'prediction_input']),
    );
  });

  it('answers a class in the type of its column', () => {
    const types = [1, 3, 4].map((seed) => results.get(`random model ${seed}`).prediction.type);
    expect(types).toEqual(['string', 'int64', 'float64']);
  });
});
