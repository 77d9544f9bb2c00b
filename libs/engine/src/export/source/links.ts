import type { Link } from '../../model/member.js';
import { loop } from './dialect.js';
import type { Dialect } from './dialect.js';

/** The statements that turn the raw scores in `array` into a prediction, in place. */
export function linkStatements(dialect: Dialect, link: Link, array: string, width: number): string[] {
  const { int, double } = dialect.declare;
  const each = (statement: string): string[] => loop(dialect, 'k', width, [statement]);
  switch (link) {
    case 'identity':
      return [];
    case 'log':
      return each(`${array}[k] = ${dialect.math('exp', `${array}[k]`)};`);
    case 'logit':
      return [
        `${int} likelier = ${array}[0] >= 0 ? 1 : 0;`,
        `${double} odds = ${dialect.math('exp', `likelier ? -${array}[0] : ${array}[0]`)};`,
        `${array}[likelier] = 1 / (1 + odds);`,
        `${array}[1 - likelier] = odds / (1 + odds);`,
      ];
    case 'softmax':
      return [
        `${double} largest = ${array}[0], sum = 0;`,
        ...each(`if (${array}[k] > largest) largest = ${array}[k];`),
        ...each(`sum += ${array}[k] = ${dialect.math('exp', `${array}[k] - largest`)};`),
        ...each(`${array}[k] /= sum;`),
      ];
  }
}
