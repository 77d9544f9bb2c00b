import { times } from '../../learn/testing/fit.js';
import { scoreRows } from '../../metrics/score.js';
import { predict } from '../../model/predict.js';
import { selectRows } from '../../model/inputs.js';
import { Random } from '../../table/random.js';
import { fitCandidate } from '../fit-candidates.js';
import { assembleModel, plainRecipe } from '../recipe.js';
import { madeUpProblem } from '../testing/made-up-problem.js';
import { FEATURE_FAMILIES } from './families.js';
import { termsFor } from './terms-for.js';

const ROWS = 2000;
const random = new Random(0);
const uniform = () => times(ROWS, () => 1 + 9 * random.uniform());
const category = (levels) => ({ codes: times(ROWS, () => random.below(levels)), levels });
const [a, b, first, second, many] = [uniform(), uniform(), category(12), category(12), category(200)];
const effects = times(200, () => random.normal());
const gappy = uniform().map((value) => (value > 9 ? NaN : value));
const COLUMNS = [a, b, gappy, first, second, many];

const STUMPS = { algorithm: 'boosting', params: { n_estimators: 40, learning_rate: 0.3, max_depth: 1 } };
const CASES = {
  encodings: [STUMPS, (row) => effects[many.codes[row]]],
  crosses: [STUMPS, (row) => effects[12 * first.codes[row] + second.codes[row]]],
  arithmetic: [STUMPS, (row) => Number(a[row] / b[row] > 0.7)],
  projections: [STUMPS, (row) => Number(a[row] + 2 * b[row] > 16)],
  segments: [{ algorithm: 'linear', params: {} }, (row) => Math.abs(a[row] - 5.5)],
} as const;

describe.each(FEATURE_FAMILIES)('%s', (family) => {
  const [plain, truth] = CASES[family];
  const targets = times(ROWS, truth);
  const problem = madeUpProblem(COLUMNS, targets);
  const { test: heldOut } = problem.folds[0];
  const candidate = { ...plain, features: [family] };
  const run = (on, which) => fitCandidate(on, which, { fold: 0, heldOut });
  const error = ({ predictions }) => scoreRows(problem.metric, problem.data.target, heldOut, predictions);

  test('learn what the plain columns hide', () => {
    expect(error(run(problem, candidate))).toBeLessThan(0.75 * error(run(problem, plain)));
  });

  test('live in the model, once however many members use them', () => {
    const { fitted, predictions } = run(problem, candidate);
    const model = assembleModel(problem.blank, plainRecipe(0, candidate), [[fitted, fitted]]);
    expect(model.features.length).toBeLessThanOrEqual(COLUMNS.length + fitted.derived.length);
    expect([...predict(model, selectRows(problem.inputs, heldOut))]).toEqual(
      [...predictions].map((value) => expect.closeTo(value, 9)),
    );
  });

  test('never read the held-out targets', () => {
    const changed = madeUpProblem(
      COLUMNS,
      targets.map((value, row) => (heldOut.includes(row) ? -row : value)),
    );
    expect(run(changed, candidate)).toEqual(run(problem, candidate));
  });
});

test.each([
  ['its group', { groups: Int32Array.from(times(ROWS, (row) => row >> 2)) }, (row) => row >> 2 === 250],
  ['later rows', { times: Float64Array.from(times(ROWS, (row) => row)) }, (row) => row >= 1000],
])("a training row's encoding ignores the targets of %s", (_, basis, isHidden) => {
  const codes = times(ROWS, (row) => (row >> 2) % 50);
  const encoding = (bump) => {
    const targets = codes.map(
      (code, row) => effects[code] + (isHidden(row) && code === codes[1000] ? bump : 0),
    );
    const problem = madeUpProblem([{ codes, levels: 50 }], targets, basis);
    return termsFor(problem, ['encodings'], problem.sourceRows, 0)[0].column.values;
  };
  const [before, after] = [encoding(0), encoding(1)];
  // Only the overall mean, which smoothing mixes in, may move.
  expect(Math.abs(after[1000] - before[1000])).toBeLessThan(0.002);
  expect(Math.max(...after.map((value, row) => value - before[row]))).toBeGreaterThan(0.05);
});
