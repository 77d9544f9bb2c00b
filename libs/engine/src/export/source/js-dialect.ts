import { block, listValues } from './dialect.js';
import type { Dialect } from './dialect.js';

export const jsDialect: Dialect = {
  global: (name) => name,
  declare: { int: 'let', double: 'let', rounded: 'let' },
  number: String,
  math: (name, argument) => `Math.${name}(${argument})`,
  isNaN: (value) => `Number.isNaN(${value})`,
  isFinite: (value) => `Number.isFinite(${value})`,
  toInt: (value) => `(${value} | 0)`,
  *table(name, values) {
    yield `const ${name} = new ${values[Symbol.toStringTag]}([`;
    yield* listValues(values, String);
    yield ']);\n';
  },
  routine: ({ name, parameters, body }) =>
    `\n${block(`function ${name}(${Object.keys(parameters).join(', ')})`, body).join('\n')}\n\n`,
};

/** A literal that is as safe inside a comment, a JSDoc type or a page's script element as it is in code. */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(
    /[<*@\p{C}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
