import type { Model } from '../../model/model.js';
import { LEAST_PROBABILITY } from '../../model/predict.js';
import { levelCounts } from '../../model/level-counts.js';
import { loop, writeTables } from './dialect.js';
import type { Dialect, Source } from './dialect.js';
import { writeFeatures } from './features.js';
import { writeLinear } from './linear.js';
import { linkStatements } from './links.js';
import { writeTrees } from './trees.js';

/** The lengths of the arrays that `score` takes. None is 0, which C does not allow. */
export function arraySizes({ inputs, features, classes }: Model): Record<'inputs' | 'x' | 'out', number> {
  return {
    inputs: Math.max(inputs.length, 1),
    x: Math.max(features.length, 1),
    out: Math.max(classes.length, 1),
  };
}

/**
 * Writes the whole prediction, in the engine's order of operations:
 * - `score(inputs, x, raw, out)` fills `out` with the number or the probabilities. `inputs` are finite
 *   numbers, valid category codes or NaN; `x` is scratch for the features, and `raw` is as long as `out`.
 * - `choose_class(out)`, for classes, gives the index of the answer.
 */
export function* writeProgram(dialect: Dialect, model: Model): Source {
  const width = arraySizes(model).out;
  const counts = levelCounts(model);
  yield* writeFeatures(dialect, model.features);
  const body = [
    `${dialect.global('make_features')}(inputs, x);`,
    ...loop(dialect, 'k', width, ['out[k] = 0;']),
  ];

  for (const [index, { weight, member }] of model.members.entries()) {
    const owner = `member${index}`;
    const scores = yield* member.kind === 'trees'
      ? writeTrees(dialect, owner, member)
      : writeLinear(dialect, owner, member, counts);
    const name = dialect.global(`add_${owner}`);
    yield dialect.routine({
      name,
      parameters: { x: 'input', raw: 'output', out: 'output' },
      body: [
        ...scores,
        ...linkStatements(dialect, member.link, 'raw', member.base.length),
        ...loop(dialect, 'k', width, [`out[k] += ${dialect.number(weight)} * raw[k];`]),
      ],
    });
    body.push(`${name}(x, raw, out);`);
  }

  if (model.exposure !== undefined) {
    const exposure = `inputs[${model.exposure}]`;
    body.push(`out[0] *= ${exposure} > 0 ? ${exposure} : ${dialect.number(NaN)};`);
  }
  if (model.calibration) {
    const { intercepts } = yield* writeTables(dialect, 'calibration', {
      intercepts: model.calibration.intercepts,
    });
    const least = dialect.number(LEAST_PROBABILITY);
    const logarithm = dialect.math('log', `out[k] > ${least} ? out[k] : ${least}`);
    body.push(
      ...loop(dialect, 'k', width, [
        `out[k] = ${dialect.number(model.calibration.slope)} * ${logarithm} + ${intercepts}[k];`,
      ]),
      ...linkStatements(dialect, 'softmax', 'out', width),
    );
  }
  yield dialect.routine({
    name: dialect.global('score'),
    parameters: { inputs: 'input', x: 'output', raw: 'output', out: 'output' },
    body,
  });
  if (model.task === 'classification') {
    yield dialect.routine({
      name: dialect.global('choose_class'),
      parameters: { out: 'input' },
      returns: 'int',
      body: chooseClass(dialect, model),
    });
  }
}

function chooseClass(dialect: Dialect, { threshold, positiveClass = 1, classes }: Model): string[] {
  if (threshold !== undefined) {
    return [
      `return out[${positiveClass}] > ${dialect.number(threshold)} ? ${positiveClass} : ${1 - positiveClass};`,
    ];
  }
  return [
    `${dialect.declare.int} likeliest = 0;`,
    ...loop(dialect, 'k', classes.length, ['if (out[k] > out[likeliest]) likeliest = k;']),
    'return likeliest;',
  ];
}
