import { times } from '../../learn/testing/fit.js';
import { Random } from '../../table/random.js';
import { leadersOf, madeUpProblem, mean } from '../testing/made-up-problem.js';
import { chooseRecipe } from './choose-recipe.js';
import { pickContender } from './pick.js';

const OPTIONS = { ensemble: true, mayAverage: true };
const logistic = (value) => 1 / (1 + Math.exp(-value));

describe('on three noisy guesses of a number', () => {
  const random = new Random(0);
  const truth = times(2000, () => random.normal());
  const problem = madeUpProblem([truth], truth);
  const guesses = [1, 2, 30].map((noise) => truth.map((value) => value + noise * random.normal()));
  const leaders = leadersOf(problem, guesses, [100, 50, 1]);
  const trialsOf = (options) =>
    chooseRecipe(problem, leaders, { ...OPTIONS, ...options }).recipe.parts.map(({ trial }) => trial);

  test('each is weighed by its precision', () => {
    const { recipe, foldScores } = chooseRecipe(problem, leaders, OPTIONS);
    expect(recipe.parts.map(({ weight }) => weight)).toEqual([
      expect.closeTo(0.8, 1),
      expect.closeTo(0.2, 1),
    ]);
    expect(mean(foldScores)).toBeCloseTo(Math.sqrt(0.8), 1);
    expect(recipe.averagesFolds).toBe(true);
  });

  test('the parts stay within maxNodes', () => {
    expect(trialsOf({ maxNodes: 600 })).toEqual([0]);
    expect(trialsOf({ maxNodes: 100 })).toEqual([1]);
  });

  test('without an ensemble, the best stands alone and is refitted', () => {
    const { recipe, foldScores } = chooseRecipe(problem, leaders, { ...OPTIONS, ensemble: false });
    expect([recipe.parts.length, recipe.averagesFolds, foldScores]).toEqual([
      1,
      false,
      leaders.trials[0].foldScores,
    ]);
  });
});

describe('on a rare class', () => {
  const random = new Random(1);
  const logOdds = times(6000, () => 1.5 * random.normal() - 2.5);
  const labels = logOdds.map((value) => Number(random.uniform() < logistic(value)));
  const recipeFor = (metric, distort) => {
    const problem = madeUpProblem([logOdds], labels, { classCount: 2, metric });
    return chooseRecipe(problem, leadersOf(problem, [logOdds.map(distort).map(logistic)]), OPTIONS).recipe;
  };

  test('true probabilities are left alone', () => {
    expect(recipeFor('log_loss', (value) => value)).toMatchObject({
      calibration: undefined,
      threshold: undefined,
    });
  });

  test('timid and shifted ones are put right', () => {
    const { slope, intercepts } = recipeFor('log_loss', (value) => (value + 1) / 2).calibration;
    expect(Math.abs(slope - 2)).toBeLessThan(0.2);
    expect(Math.abs(intercepts[1] - intercepts[0] + 1)).toBeLessThan(0.2);
  });

  test('the threshold for balanced accuracy is near the share of the class', () => {
    expect(recipeFor('balanced_accuracy', (value) => value).threshold).toBeCloseTo(mean(labels), 1);
  });
});

test('the simplest contender is the smallest within one standard error', () => {
  const contenders = [
    [10, 90],
    [10.9, 20],
    [11.1, 5],
  ].map(([score, nodes]) => ({ foldScores: [score - 1, score + 1], nodes }));
  expect(pickContender({ higherIsBetter: false }, contenders)).toBe(0);
  expect(pickContender({ higherIsBetter: false }, contenders, 'simplest')).toBe(1);
});
