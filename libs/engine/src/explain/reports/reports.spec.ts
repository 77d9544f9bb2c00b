import { createMetric } from '../../metrics/registry.js';
import { makeFeatures } from '../../model/features.js';
import { selectRows } from '../../model/inputs.js';
import { predict } from '../../model/predict.js';
import { expectNear, SEEDS } from '../../model/testing/naive.js';
import { randomModel } from '../../model/testing/random-model.js';
import { randomTrees } from '../../model/testing/random-trees.js';
import { deriveSeed, Random } from '../../table/random.js';
import { allRows, gather } from '../../table/rows.js';
import type { ClassEvaluation } from '../schemas/evaluation.js';
import { scoresByRound } from './curves.js';
import { evaluationReport } from './evaluation.js';
import { shuffleInputs } from './importance.js';
import { partialDependence } from './partial-dependence.js';
import { scoreOn } from './sample.js';

/** Unused nodes make a member too large to scan, so that changes are followed through its trees. */
function unscannable(member) {
  if (member.kind !== 'trees') return member;
  const feature = new Int32Array(2_000_001).fill(-1);
  feature.set(member.trees.feature);
  return { ...member, trees: { ...member.trees, feature } };
}

describe.each([...SEEDS.map((seed) => [seed, false] as const), [2, true], [3, true]] as const)(
  'random model %i, large: %s',
  (seed, isLarge) => {
    const { model: small, inputs } = randomModel(seed);
    const model = isLarge
      ? { ...small, members: small.members.map((part) => ({ ...part, member: unscannable(part.member) })) }
      : small;
    const classCount = model.classes.length;
    const target = { values: Float64Array.from(allRows(60), (row) => row % (classCount || 7)), classCount };
    const metric = createMetric({ name: classCount > 0 ? 'brier' : 'mae' });
    const replaced = (changes: Record<number, Float64Array>) => ({
      ...inputs,
      columns: inputs.columns.map((column, input) => ({
        ...column,
        values: changes[input] ?? column.values,
      })),
    });

    test('permutation importance equals predicting each shuffled table', () => {
      const intact = scoreOn(metric, target, predict(model, inputs))!;
      shuffleInputs(model, { inputs, target }, metric, 9).losses.forEach((losses, input) => {
        const want = losses.map((_, shuffle) => {
          const values = gather(
            inputs.columns[input].values,
            new Random(deriveSeed(9, shuffle)).shuffle(allRows(60)),
          );
          return scoreOn(metric, target, predict(model, replaced({ [input]: values })))! - intact;
        });
        expectNear(losses as number[], want, 1e-9 * Math.max(1, intact));
      });
    });

    test('partial dependence on a pair equals predicting each filled table', () => {
      const shown = classCount > 0 ? String(model.classes[0]) : undefined;
      const report = partialDependence(model, { inputs }, { columns: ['height', 'colour'], class: shown });
      expect(report.secondGrid).toEqual(['blue', 'green', 'red']);
      const want = report.grid.flatMap((height) =>
        [0, 1, 2].map((colour) => {
          const filled = replaced({
            0: new Float64Array(60).fill(height as number),
            3: new Float64Array(60).fill(colour),
          });
          return predict(model, filled).reduce(
            (sum, value, at) => (at % (classCount || 1) === 0 ? sum + value / 60 : sum),
            0,
          );
        }),
      );
      expectNear(report.average.flat(), want);
    });

    test.each(['height', 'when', 'city'])('a single curve along %s equals predicting it filled', (name) => {
      const input = model.inputs.findIndex((one) => one.name === name);
      // With the columns that it is combined with held still, every row has the same variants.
      const others = { height: [1, 4], when: [], city: [0, 1, 3] }[name]!;
      const still = Object.fromEntries(others.map((other) => [other, new Float64Array(60).fill(1)]));
      const at = [...new Set(inputs.columns[input].values)]
        .filter((value) => !Number.isNaN(value))
        .slice(0, 40);
      const shown = classCount > 0 ? String(model.classes[0]) : undefined;
      const options = { columns: [name], at, individual: 60, class: shown };
      const { individual } = partialDependence(model, { inputs: replaced(still) }, options);
      at.forEach((value, point) => {
        const want = predict(model, replaced({ ...still, [input]: new Float64Array(60).fill(value) }));
        expectNear(
          individual!.map((curve) => curve[point]),
          want.filter((_, cell) => cell % (classCount || 1) === 0),
        );
      });
    });

    test('a curve equals predicting with the first trees', () => {
      const want = [1, 2, 99].map((rounds) => scoreOn(metric, target, predict(model, inputs, rounds))!);
      expectNear(scoresByRound(model, { inputs, target }, metric, [1, 2, 99]) as number[], want);
    });
  },
);

test.each([1, 64, 255, 300])('a curve of %i points through many trees equals predicting each', (points) => {
  const { model: small, inputs } = randomModel(0);
  const random = new Random(points);
  const shape = { count: 1500, width: 1, depth: 5, value: () => [random.normal()] };
  const trees = randomTrees(random, makeFeatures(small.features, inputs), shape);
  const member = { ...small.members[0].member, trees, roundWeights: new Float64Array(shape.count).fill(1) };
  const model = { ...small, members: [{ weight: 1, member }] };
  expect(trees.feature.length).toBeGreaterThan(2 ** 14);
  const at = Array.from({ length: points }, () => random.normal());
  const { individual } = partialDependence(model, { inputs }, { columns: ['height'], at, individual: 60 });
  const filled = selectRows(
    inputs,
    allRows(60 * points).map((cell) => cell / points),
  );
  filled.columns[0].values.set(individual!.flatMap(() => at));
  expectNear(individual!.flat(), predict(model, filled));
});

const evaluateClasses = (model, rows) =>
  evaluationReport(model, createMetric({ name: 'log_loss' }), rows, 'folds') as ClassEvaluation;

test('four rows by hand', () => {
  const model = { ...randomModel(1).model, positiveClass: 1, threshold: 0.5 };
  const predicted = Float64Array.from([0.1, 0.4, 0.35, 0.8].flatMap((chance) => [1 - chance, chance]));
  const rows = { actual: Float64Array.of(0, 0, 1, 1), predicted, classCount: 2 };
  const report = evaluateClasses(model, rows);
  expect(report.confusion).toEqual([
    [2, 0],
    [1, 1],
  ]);
  expect(report.metrics).toMatchObject({ accuracy: 0.75, roc_auc: 0.75, recall: 0.5 });
  expect(report.perClass[0]).toEqual({ class: 'no', support: 2, precision: 2 / 3, recall: 1, f1: 0.8 });
  expect(report.curves[0].roc.map(Object.values)).toEqual([
    [0, 0],
    [0, 0.5],
    [0.5, 0.5],
    [0.5, 1],
    [1, 1],
  ]);
});

test("a rare class's confident rows have calibration points of their own", () => {
  const model = { ...randomModel(1).model, positiveClass: 1 };
  const chances = [...new Array(960).fill(0.01), ...new Array(20).fill(0.55), ...new Array(20).fill(0.95)];
  const rows = {
    actual: Float64Array.from(chances, (chance, row) => +((row % 20) + 0.5 < 20 * chance)),
    predicted: Float64Array.from(chances.flatMap((chance) => [1 - chance, chance])),
    classCount: 2,
  };
  const report = evaluateClasses(model, rows);
  expect(report.curves[0].calibration).toEqual([
    { predicted: expect.closeTo(0.01), actual: 0, rows: 960 },
    { predicted: expect.closeTo(0.55), actual: 0.55, rows: 20 },
    { predicted: expect.closeTo(0.95), actual: 0.95, rows: 20 },
  ]);
});
