import type { LinearMember } from '../../model/member.js';
import { block, loop, writeTables } from './dialect.js';
import type { Dialect } from './dialect.js';

/** Writes the member's tables, and returns the statements that fill `raw` from the features `x`. */
export function* writeLinear(
  dialect: Dialect,
  owner: string,
  { base, terms }: LinearMember,
  levelCounts: readonly number[],
): Generator<string, string[]> {
  const width = base.length;
  const { int, double } = dialect.declare;
  // Each term's effects are a row for missing, then a number's slopes or a row for each category.
  const rows = terms.map((term) => [...term.missing, ...term.coefficients]);
  let used = 0;
  const { offset, feature, category, center, start, effects } = yield* writeTables(dialect, owner, {
    offset: base,
    feature: Int32Array.from(terms, (term) => term.feature),
    category: Uint8Array.from(terms, (term) => Number(levelCounts[term.feature] > 0)),
    center: Float64Array.from(terms, (term) => term.center),
    start: Int32Array.from(rows, ({ length }) => (used += length) - length),
    effects: Float64Array.from(rows.flat()),
  });
  return [
    ...loop(dialect, 'k', width, [`raw[k] = ${offset}[k];`]),
    ...loop(dialect, 'term', terms.length, [
      `${double} value = x[${feature}[term]], factor = 1;`,
      `${int} row = 0;`,
      ...block(`if (!${dialect.isNaN('value')})`, [
        'row = 1;',
        `if (${category}[term]) row += ${dialect.toInt('value')};`,
        `else factor = value - ${center}[term];`,
      ]),
      ...loop(dialect, 'k', width, [`raw[k] += ${effects}[${start}[term] + row * ${width} + k] * factor;`]),
    ]),
  ];
}
