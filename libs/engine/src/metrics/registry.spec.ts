import { checkTarget, createMetric, metricInfo } from './registry.js';
import { summarize } from './score.js';

const score = (name, actual, predicted, weights?) =>
  createMetric({ name }).score({
    actual: Float64Array.from(actual),
    predicted: Float64Array.from(predicted),
    classCount: metricInfo(name).task === 'classification' ? 2 : 0,
    weights: weights && Float64Array.from(weights),
  });

test.each(['roc_auc', 'average_precision', 'recall', 'precision', 'f1'])(
  '%s is null without a positive row',
  (name) => {
    expect(score(name, [0, 0], [0.9, 0.1, 0.8, 0.2])).toBeNull();
  },
);

test('a score is null on a constant target or rows without weight', () => {
  expect(score('r2', [0.1, 0.1, 0.1], [1, 2, 3])).toBeNull();
  expect(score('rmse', [1, 2], [1, 3], [0, 0])).toBeNull();
});

test('never naming the positive class has a precision of 0', () => {
  expect(score('precision', [0, 1], [0.9, 0.1, 0.8, 0.2])).toBe(0);
});

test('an impossible prediction costs much, but not everything', () => {
  expect(score('log_loss', [1], [1, 0])).toBeCloseTo(36.04, 2);
  expect(score('poisson_deviance', [1, 0], [-1, 0])).toBeCloseTo(35.04, 2);
});

test('a summary skips undefined folds', () => {
  expect(summarize([1, null, 3])).toEqual({ mean: 2, std: 1 });
  expect(summarize([null])).toBeNull();
});

test('mistakes are named', () => {
  expect(() => metricInfo('rocauc')).toThrow('Did you mean "roc_auc"?');
  expect(() => metricInfo('constructor')).toThrow('no metric');
  expect(() => checkTarget({ name: 'gamma_deviance' }, Float64Array.of(1, 0))).toThrow('above 0');
  expect(() => checkTarget({ name: 'poisson_deviance' }, Float64Array.of(1, 0))).not.toThrow();
});
