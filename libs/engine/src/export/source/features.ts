import type { DerivedFeature } from '../../model/features.js';
import type { Feature } from '../../model/model.js';
import { crossSteps } from '../cross-steps.js';
import { datePart, PAIR_OPERATORS, projection } from '../formulas.js';
import type { Arithmetic } from '../formulas.js';
import { writeSearch, writeTables } from './dialect.js';
import type { Dialect, Source } from './dialect.js';

type Body = Generator<string, string[]>;

/** Writes `make_features(inputs, x)`, and a routine for each derived feature. */
export function* writeFeatures(dialect: Dialect, features: readonly Feature[]): Source {
  const body: string[] = [];
  for (const [index, feature] of features.entries()) {
    if (feature.kind === 'input') {
      body.push(`x[${index}] = inputs[${feature.input}];`);
      continue;
    }
    const owner = `feature${index}`;
    const name = dialect.global(`${owner}_${feature.kind}`);
    const derivation = yield* derive(dialect, owner, feature);
    yield dialect.routine({ name, parameters: { x: 'input' }, returns: 'double', body: derivation });
    body.push(
      `x[${index}] = ${name}(x);`,
      `if (!${dialect.isFinite(`x[${index}]`)}) x[${index}] = ${dialect.number(NaN)};`,
    );
  }
  yield dialect.routine({
    name: dialect.global('make_features'),
    parameters: { inputs: 'input', x: 'output' },
    body,
  });
}

function* derive(dialect: Dialect, owner: string, feature: DerivedFeature): Body {
  const operands = feature.of.map((index) => `x[${index}]`);
  const [first, second] = operands;
  switch (feature.kind) {
    case 'datePart':
      return calculate(dialect, (math) => datePart(math, first, feature.part));
    case 'projection':
      return calculate(dialect, (math) => projection(math, operands, feature.coefficients));
    case 'floor':
      return calculate(dialect, (math) => math.floor(math.apply(first, '/', feature.step)));
    case 'clip': {
      const [low, high, missing] = [feature.low, feature.high, feature.missing].map((value) =>
        dialect.number(value),
      );
      return [
        `if (${dialect.isNaN(first)}) return ${missing};`,
        `return ${first} < ${low} ? ${low} : ${first} > ${high} ? ${high} : ${first};`,
      ];
    }
    case 'cross':
      return yield* cross(dialect, owner, operands, feature.keys);
    case 'lookup': {
      const { values } = yield* writeTables(dialect, owner, { values: feature.values });
      const missing = dialect.number(feature.missing);
      return [`return ${dialect.isNaN(first)} ? ${missing} : ${values}[${dialect.toInt(first)}];`];
    }
    default:
      return [`return ${first} ${PAIR_OPERATORS[feature.kind]} ${second};`];
  }
}

/** A formula as one statement for each operation. */
function calculate(dialect: Dialect, formula: (math: Arithmetic<string>) => string): string[] {
  const lines: string[] = [];
  const spell = (operand: string | number): string =>
    typeof operand === 'number' ? dialect.number(operand) : operand;
  const keep = (declaration: string, expression: string): string => {
    const name = `t${lines.length}`;
    lines.push(`${declaration} ${name} = ${expression};`);
    return name;
  };
  const { double, rounded } = dialect.declare;
  const result = formula({
    apply: (left, operator, right) =>
      keep(operator === '*' ? rounded : double, `${spell(left)} ${operator} ${spell(right)}`),
    floor: (value) => keep(double, dialect.math('floor', value)),
  });
  return [...lines, `return ${result};`];
}

function* cross(dialect: Dialect, owner: string, operands: readonly string[], keys: Float64Array): Body {
  const { steps, codes } = crossSteps(keys, operands.length);
  const { int, double } = dialect.declare;
  const body = [`${int} state = 0, index;`, `${double} pair;`];
  for (const [step, { values, pairs }] of steps.entries()) {
    const findValue = yield* writeSearch(dialect, `${owner}_values${step}`, values);
    const findPair = yield* writeSearch(dialect, `${owner}_pairs${step}`, pairs);
    body.push(
      `index = ${findValue}(${operands[step]}, 0, ${values.length});`,
      `pair = state * ${dialect.number(values.length)} + index;`,
      `state = ${findPair}(pair, 0, ${pairs.length});`,
      `if (index < 0 || state < 0) return ${dialect.number(NaN)};`,
    );
  }
  const tables = yield* writeTables(dialect, owner, { codes });
  return [...body, `return ${tables.codes}[state];`];
}
