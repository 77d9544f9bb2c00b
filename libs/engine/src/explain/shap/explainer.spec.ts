import { featureSources, makeFeatures } from '../../model/features.js';
import { sliceRows } from '../../model/inputs.js';
import type { TreeMember } from '../../model/member.js';
import { predict } from '../../model/predict.js';
import { expectNear, naiveScores, SEEDS } from '../../model/testing/naive.js';
import { randomModel } from '../../model/testing/random-model.js';
import { Answerer } from '../answer.js';
import { Explainer } from './explainer.js';

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

/** By the definition: over every coalition, given as bits. */
function shapleyValues(players: number, worth: (coalition: number) => number) {
  const worths = Array.from({ length: 2 ** players }, (_, coalition) => worth(coalition));
  return Array.from({ length: players }, (_, player) =>
    worths.reduce((sum, without, coalition) => {
      if (coalition & (1 << player)) return sum;
      const size = coalition.toString(2).replaceAll('0', '').length;
      const share = (factorial(size) * factorial(players - size - 1)) / factorial(players);
      return sum + share * (worths[coalition | (1 << player)] - without);
    }, 0),
  );
}

describe.each(SEEDS)('random model %i', (seed) => {
  const { model, inputs } = randomModel(seed);

  test.each([0, 1])("member %i alone gets Shapley's values of its columns", (index) => {
    const whole = model.members[index].member as TreeMember;
    // One round keeps the coalitions few enough to list.
    const starts = whole.trees.starts.subarray(0, whole.treesPerRound + 1);
    const member = {
      ...whole,
      roundWeights: whole.roundWeights.subarray(0, 1),
      trees: { ...whole.trees, starts },
    };
    const table = sliceRows(makeFeatures(model.features, inputs), 0, 2);
    const playerOf = featureSources(model).map(([input]) => input);
    const explainer = new Explainer({
      ...model,
      members: [{ weight: 1, member }],
      calibration: undefined,
      exposure: undefined,
    });
    const sources = featureSources(model);
    const joint = [...new Set(member.trees.feature.subarray(0, starts.at(-1)))].filter(
      (feature) => sources[feature]?.length > 1,
    );
    for (const [place, feature] of joint.entries()) playerOf[feature] = model.inputs.length + place;
    const k = Math.min(1, member.base.length - 1);
    const explained = new Int32Array(2).fill(model.classes.length > 0 ? 1 : 0);
    const { baseValues, contributions } = explainer.explain(sliceRows(inputs, 0, 2), explained);
    for (let row = 0; row < 2; row++) {
      const worth = (coalition: number) =>
        naiveScores(member, table, row, {
          isKnown: (feature) => (coalition & (1 << playerOf[feature])) !== 0,
        })[k];
      const values = shapleyValues(model.inputs.length + joint.length, worth);
      joint.forEach((feature) =>
        sources[feature].forEach(
          (input) => (values[input] += values[playerOf[feature]] / sources[feature].length),
        ),
      );
      expectNear(
        [baseValues[row], ...contributions.subarray(6 * row, 6 * row + 6)],
        [worth(0), ...values.slice(0, 6)],
      );
    }
  });

  test.each([[[0, 1, 2]], [[0]], [[1]], [[2]]])(
    'contributions of members %j add up on the named scale',
    (kept) => {
      const part = {
        ...model,
        members: kept.map((index) => ({ ...model.members[index], weight: 1 / kept.length })),
      };
      for (const trees of [undefined, 1]) {
        const answerer = new Answerer(part, { explain: true, trees });
        const { scale, exact } = answerer.legend.explanation!;
        const answers = answerer.objects(inputs);
        const sums = answers.map(({ baseValue, contributions }) =>
          Object.values(contributions!).reduce((a, b) => a + b, baseValue!),
        );
        const predicted = answers.map(
          ({ prediction, probabilities, explainedClass }) =>
            probabilities?.[explainedClass!] ?? Number(prediction),
        );
        if (kept.length > 1) expect(exact).toBe(false);
        if (scale !== 'class_score') {
          const undo =
            { log: Math.exp, log_odds: (odds: number) => 1 / (1 + Math.exp(-odds)) }[scale] ?? Number;
          expectNear(
            sums.map((sum) => undo(sum)),
            predicted,
          );
        }
      }
    },
  );
});

test('the scores of all classes give their probabilities', () => {
  const { model, inputs } = randomModel(3);
  const calibration = { slope: 1.3, intercepts: Float64Array.of(0.2, -0.4, 0) };
  const boosted = { ...model, members: [{ ...model.members[1], weight: 1 }], calibration };
  const row = sliceRows(inputs, 0, 1);
  const odds = [0, 1, 2].map((k) => {
    const { baseValues, contributions } = new Explainer(boosted).explain(row, Int32Array.of(k));
    return Math.exp(contributions.reduce((a, b) => a + b, baseValues[0]));
  });
  expectNear(
    odds.map((own) => own / (odds[0] + odds[1] + odds[2])),
    predict(boosted, row),
  );
});
