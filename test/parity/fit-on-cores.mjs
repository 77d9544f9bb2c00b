// Fits large tables with the given number of cores, on the built engine, since its helpers are threads.
import { createHash } from 'node:crypto';
import { IdleCores } from '#engine/learn/crew/cores.js';
import { Mailbox } from '#engine/learn/crew/mailbox.js';
import { fitOne } from '#engine/learn/learner.js';
import { learnerNamed } from '#engine/learn/learners.js';
import { withDefaults } from '#engine/learn/params.js';
import { toBinary } from '#engine/model/format/binary.js';
import { Random } from '#engine/table/random.js';
import { allRows } from '#engine/table/rows.js';

const cores = IdleCores.share(Number(process.argv[2]));
cores.occupy();

// On a busy machine a fit would end before its helpers start, so here it waits for them.
let helpedSteps = 0;
const { collect } = Mailbox.prototype;
const isReady = Object.getOwnPropertyDescriptor(Mailbox.prototype, 'isReady').get;
const started = new WeakSet();
Object.defineProperty(Mailbox.prototype, 'isReady', {
  get() {
    while (!started.has(this) && !isReady.call(this));
    started.add(this);
    return isReady.call(this);
  },
});
Mailbox.prototype.collect = function () {
  if (helpedSteps < 50) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
  const wasHelped = collect.call(this);
  helpedSteps += Number(wasHelped);
  return wasHelped;
};

function table(rowCount, featureCount, classCount) {
  const random = new Random(1);
  const columns = Array.from({ length: featureCount }, (_, feature) => {
    const levelCount = feature % 5 === 1 ? 300 : 0;
    const draw = () =>
      random.uniform() < 0.05 ? NaN : levelCount > 0 ? random.below(levelCount) : random.normal();
    return { values: new Float64Array(rowCount).map(draw), levelCount };
  });
  const signal = (row) =>
    Number(columns[0].values[row] > 0) +
    Number(columns[1].values[row] < 20) +
    Number(columns.at(-1).values[row] > 1) +
    random.below(2);
  const values = new Float64Array(rowCount).map((_, row) => signal(row) % (classCount || 9));
  return {
    features: { rowCount, columns },
    target: { values, classCount },
    featureNames: [],
    classNames: [],
  };
}

const FITS = {
  tall: ['boosting', table(60_000, 10, 3), { n_estimators: 6, subsample: 0.9 }],
  wide: ['boosting', table(3000, 200, 0), { n_estimators: 6, max_features: 0.7 }],
  forest: ['forest', table(30_000, 5, 2), { n_estimators: 24, max_depth: 7 }],
};
const digests = {};
const helpedFits = [];
for (const [name, [algorithm, data, given]] of Object.entries(FITS)) {
  const learner = learnerNamed(algorithm);
  const params = withDefaults(learner.params, given, {
    task: data.target.classCount ? 'classification' : 'regression',
  });
  const rows = allRows(data.features.rowCount);
  const request = {
    data,
    rows: rows.subarray(500),
    heldOut: rows.subarray(0, 500),
    seed: 0,
    keepMember: true,
    outOfBag: true,
  };
  helpedSteps = 0;
  const { member, predictions, outOfBag } = fitOne(learner, params, request);
  digests[name] = createHash('sha256').update(toBinary({ member, predictions, outOfBag })).digest('hex');
  if (helpedSteps > 0) helpedFits.push(name);
}
let idleCores = 0;
while (cores.borrow()) idleCores++;
console.log(JSON.stringify({ digests, helpedFits, idleCores }));
