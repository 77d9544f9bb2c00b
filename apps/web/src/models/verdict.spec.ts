import { verdict } from './verdict.js';

it.each([
  [80, false, '37.5% less error than a linear model (80).'],
  [80, true, 'Worse than a linear model (80).'],
  [40, false, 'Worse than a linear model (40).'],
  [40, true, 'Better than a linear model (40).'],
  [53, false, 'About as good as a linear model (53).'],
])('judges 50 (45 to 55) against %d when higherIsBetter is %s', (cvScore, higherIsBetter, words) => {
  const baseline = { algorithm: 'linear', cvScore, cvStd: 1 };
  expect(verdict({ score: 50, low: 45, high: 55 }, baseline, higherIsBetter)).toBe(words);
});
