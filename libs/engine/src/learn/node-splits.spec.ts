import { splitsReport } from '../explain/trees/splits.js';
import { viewTree } from '../explain/trees/view.js';
import { allRows } from '../table/rows.js';
import { nodeSplits } from './node-splits.js';
import { fit, mixedTable, times, trainingData } from './testing/fit.js';

function trained(algorithm, classCount, params, request = {}) {
  const { columns, targets } = mixedTable(300, classCount);
  const data = trainingData(columns, targets, { classCount });
  const model: any = {
    classes: data.classNames,
    inputs: data.featureNames.map((name, input) => ({ name, type: input === 2 ? 'category' : 'number' })),
    features: columns.map((_, input) => ({ kind: 'input', input })),
    members: [{ weight: 1, member: fit(algorithm, data, params, request).member }],
  };
  const labelled = { inputs: data.features, target: data.target };
  return {
    model,
    splitsAt: (tree, node) => splitsReport(model, labelled, { tree, node, findSplits: nodeSplits }),
  };
}

test.each([0, 2, 4])("with %i classes, the chosen candidate has the tree's own sides", (classCount) => {
  const { model, splitsAt } = trained('tree', classCount, { max_depth: 5 });
  const { nodes } = viewTree(model, { tree: 0 });
  const rowsOf = (id) => {
    const { samples, impurity } = nodes.find((node) => node.id === id)!;
    return { samples, impurity: expect.closeTo(impurity, 9) };
  };
  expect(nodes.some(({ categories }) => categories)).toBe(true);
  for (const { id, left, right } of nodes.filter(({ feature }) => feature)) {
    const { node, items } = splitsAt(0, id);
    expect(node).toMatchObject(rowsOf(id));
    expect(items.filter(({ chosen }) => chosen)).toMatchObject([
      { left: rowsOf(left), right: rowsOf(right) },
    ]);
  }
});

test.each([
  ['boosting', 0, 0],
  ['boosting', 3, 7],
  ['forest', 2, 2],
])('a node of %s on some rows is described from those of its candidates', (algorithm, classCount, tree) => {
  const { model, splitsAt } = trained(
    algorithm,
    classCount,
    { n_estimators: 3, max_depth: 3 },
    { rows: allRows(150) },
  );
  for (const { id } of viewTree(model, { tree }).nodes.filter(({ feature }) => feature)) {
    const { node, items } = splitsAt(tree, id);
    expect(items.filter(({ chosen }) => chosen)).toHaveLength(1);
    for (const { impurity, left, right } of items) {
      const sum = ({ samples, value }) => samples * [value].flat()[0];
      expect(left.samples + right.samples).toBe(node.samples);
      expect(sum(left) + sum(right)).toBeCloseTo(sum(node), 8);
      expect(impurity).toBeLessThanOrEqual(node.impurity + 1e-12);
    }
  }
});

test.each([
  ['numbers', 12_000, 0, 5000],
  ['categories', 1200, 1200, 256],
])('thinning many %s keeps the best and the chosen', (_, count, levels, most) => {
  const codes = times(count, (row) => row);
  const { features, target } = trainingData(
    [{ codes, levels }],
    codes.map((code) => +(code > 601)),
  );
  const goesLeft = (value) => value <= 7;
  const found = nodeSplits({ column: features.columns[0], target, criterion: 'squared_error', goesLeft });
  expect(found.count).toBe(count - 1);
  expect(found.listed.length).toBeLessThanOrEqual(most + 2);
  const leftRows = (keep) => found.listed.filter(keep).map(({ left }) => left.samples);
  expect(leftRows(({ chosen }) => chosen)).toEqual([8]);
  expect(leftRows(({ impurity }) => impurity === 0)).toEqual([602]);
});

test.each([
  ['the missing on their worse side', (value) => !(value > 1), { threshold: 1.5, missingLeft: true }],
  ['only the missing left', Number.isNaN, { threshold: -Number.MAX_VALUE, missingLeft: true }],
])("a tree's question with %s is added to the candidates", (_, goesLeft, question) => {
  const { features, target } = trainingData([[1, 2, NaN]], [0, 5, 5]);
  const found = nodeSplits({ column: features.columns[0], target, criterion: 'squared_error', goesLeft });
  expect([found.count, found.listed.length]).toEqual([3, 3]);
  expect(found.listed.filter(({ chosen }) => chosen)).toMatchObject([question]);
});

test.each([[[]], [[NaN, NaN]], [[3, 3]]])('rows with the values %j offer no question', (values) => {
  const { features, target } = trainingData(
    [values],
    values.map(() => 1),
  );
  expect(nodeSplits({ column: features.columns[0], target, criterion: 'squared_error' })).toMatchObject({
    node: { samples: values.length, impurity: 0 },
    count: 0,
    listed: [],
  });
});
