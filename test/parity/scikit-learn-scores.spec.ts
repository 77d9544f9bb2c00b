import { readFileSync } from 'node:fs';
import { expectClose, fit, trainingData } from '#engine/learn/testing/fit.js';
import { createMetric, METRIC_NAMES, metricInfo } from '#engine/metrics/registry.js';

// scikit-learn-scores.py writes the rows and the answers.
const want = JSON.parse(readFileSync('test/fixtures/scikit-learn-scores.json', 'utf8'));

test('every metric has a reference value', () => {
  expect(new Set(want.scores.map(({ spec }) => metricInfo(spec.name).name))).toEqual(new Set(METRIC_NAMES));
});

test.each<any>(want.scores)(
  '$spec on $classCount classes (weighted: $weighted)',
  ({ spec, classCount, weighted, value }) => {
    const score = createMetric(spec).score({
      actual: Float64Array.from(want.actual[classCount]),
      predicted: Float64Array.from(want.predicted[classCount]),
      classCount,
      weights: weighted ? Float64Array.from(want.weights) : undefined,
    });
    expect(score).toBeCloseTo(value, 12);
  },
);

test.each<any>(want.fits)(
  'linear $params on $classCount classes (exposure: $exposed)',
  ({ classCount, params, exposed, predictions }) => {
    const data = trainingData([...want.columns, { codes: want.level, levels: 3 }], want.actual[classCount], {
      classCount,
      weights: want.weights,
      exposure: exposed ? want.exposure : undefined,
    });
    expectClose(fit('linear', data, params).predictions.slice(0, predictions.length), predictions, 1e-6);
  },
);
