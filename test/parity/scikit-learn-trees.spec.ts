import { readFileSync } from 'node:fs';
import { expectClose, fit, times, trainingData } from '#engine/learn/testing/fit.js';
import { weakestLinks } from '#engine/model/weakest-links.js';
import { allRows } from '#engine/table/rows.js';

// scikit-learn-trees.py writes the answers, from the table as it is prepared here.
const { cases } = JSON.parse(readFileSync('test/fixtures/scikit-learn-trees.json', 'utf8'));
const lines = readFileSync('test/fixtures/diabetes.csv', 'utf8').trim().split('\n').slice(1);
const table = lines.map((line) => line.split(',').map(Number));
const TARGETS = { 0: (y) => y, 2: (y) => Number(y > 150), 3: (y) => Number(y >= 100) + Number(y >= 190) };
const roundToEven = (value) => (value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

test.each(cases.map((entry) => [entry.algorithm, entry.params, entry.classCount, entry.weighted, entry]))(
  '%s %j with %d classes (weighted: %s) answers as scikit-learn does',
  (algorithm, params, classCount, weighted, want: any) => {
    const isBoosting = algorithm === 'boosting';
    const columns = times(10, (feature) =>
      table.map((row) => (isBoosting ? roundToEven : Math.fround)(row[feature])),
    );
    const weights = weighted ? table.map((_, row) => 0.5 + ((row * 37) % 101) / 40) : undefined;
    const data = trainingData(
      columns,
      table.map((row) => TARGETS[classCount as number](row[10])),
      { classCount, weights },
    );
    const heldOut = allRows(isBoosting ? 400 : table.length).filter((row) => row % 9 === 0);
    const { member, predictions } = fit(algorithm, data, params as object, { rows: allRows(400), heldOut });
    expectClose(predictions, want.predictions, isBoosting ? 1e-6 : 1e-10);
    if (want.alphas) {
      const { steps } = weakestLinks(member.trees, 0);
      expectClose(
        steps.map(({ alpha }) => alpha),
        want.alphas,
      );
      expectClose(
        steps.map(({ impurity }) => impurity),
        want.impurities,
      );
    }
    if (want.says) {
      expectClose(member.roundErrors, want.errors);
      expectClose(member.roundWeights, want.says);
    }
  },
);
