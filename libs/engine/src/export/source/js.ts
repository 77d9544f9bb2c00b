import type { Input, Model } from '../../model/model.js';
import type { Source } from './dialect.js';
import { ROW_READER } from './generated/js-row.js';
import { jsDialect, literal } from './js-dialect.js';
import { arraySizes, writeProgram } from './program.js';

const VALUE_TYPES: Record<Input['type'], string> = {
  number: 'number | string | null',
  datetime: 'string | Date | null',
  category: 'string | number | boolean | null',
  text: 'string | null',
};

/** One ES module without imports, typed through JSDoc. */
export function* exportJs(model: Model): Source {
  yield `// A model of ${literal(model.target)}, exported by Coppice. Call predict, at the end of this file.\n`;
  yield '// @ts-nocheck\n\n';
  yield* writeProgram(jsDialect, model);
  yield `${ROW_READER}\nconst readRow = reading.rowReader([\n`;
  for (const { name, type, levels, spelling } of model.inputs)
    yield `  ${literal({ name, type, levels, spelling })},\n`;
  yield ']);\n\n';
  yield predictFunction(model);
}

function predictFunction(model: Model): string {
  const sizes = arraySizes(model);
  const fields = model.inputs.map(({ name, type }) => ` *   ${literal(name)}: ${VALUE_TYPES[type]},\n`);
  const { type, statements } = model.task === 'classification' ? classAnswer(model) : numberAnswer(model);
  return `const inputs = new Float64Array(${sizes.inputs});
const x = new Float64Array(${sizes.x});
const raw = new Float64Array(${sizes.out});
const out = new Float64Array(${sizes.out});

/**
 * A value for each column, or null where it is missing. Text is read as in training.
 * @typedef {{
${fields.join('')} * }} Row
 */

/**
 * @param {Row} row
 * @returns {${type}}
 */
export function predict(row) {
  readRow(row, inputs);
  score(inputs, x, raw, out);
  ${statements.join('\n  ')}
}
`;
}

interface Answer {
  readonly type: string;
  readonly statements: readonly string[];
}

function numberAnswer({ exposure, inputs }: Model): Answer {
  const statements = ['return { prediction: out[0] };'];
  if (exposure !== undefined) {
    const message = literal(`The exposure "${inputs[exposure].name}" must be above 0.`);
    statements.unshift(`if (!(inputs[${exposure}] > 0)) throw new RangeError(${message});`);
  }
  return { type: '{ prediction: number }', statements };
}

function classAnswer({ classes }: Model): Answer {
  // Only a computed key can be "__proto__" without setting the prototype.
  const key = (label: string): string => (label === '__proto__' ? `[${literal(label)}]` : literal(label));
  const probabilities = classes.map((label, index) => `${key(String(label))}: out[${index}]`);
  return {
    type: `{ prediction: ${classes.map(literal).join(' | ')}, probabilities: Record<string, number> }`,
    statements: [
      `const prediction = ${literal(classes)}[choose_class(out)];`,
      `return { prediction, probabilities: { ${probabilities.join(', ')} } };`,
    ],
  };
}
