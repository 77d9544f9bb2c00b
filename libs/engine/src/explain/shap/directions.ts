import { applyLink } from '../../model/link.js';
import type { Member } from '../../model/member.js';
import { quadrature } from './quadrature.js';

const PATH_PAIRS = 4;

/** [rows × raw scores] that pick each row's class from the raw scores, times `factor`. */
export function rawDirections({ link, base }: Member, classes: Int32Array, factor: number): Float64Array {
  const directions = new Float64Array(classes.length * base.length);
  classes.forEach((explained, row) => {
    if (link === 'logit') directions[row] = explained === 1 ? factor : -factor;
    else directions[row * base.length + explained] = factor;
  });
  return directions;
}

/**
 * The link's mean slope on the straight way from the expected raw scores to each row's own. It
 * carries contributions from the raw scale to that of the prediction.
 */
export function linkedDirections(
  member: Member,
  expected: Float64Array,
  raw: Float64Array,
  classes: Int32Array,
  factor: number,
): Float64Array {
  const { link } = member;
  if (link === 'identity') return rawDirections(member, classes, factor);
  const scores = expected.length;
  const directions = new Float64Array(raw.length);
  const rule = quadrature(PATH_PAIRS);
  for (let point = 0; point < rule.length; point += point % 2 === 0 ? 1 : 3) {
    const [t, weight] = [rule[point], factor * rule[point + 2]];
    const linked = applyLink(
      link,
      raw.map((score, i) => expected[i % scores] * (1 - t) + score * t),
      scores,
    );
    classes.forEach((explained, row) => {
      const at = row * scores;
      if (link === 'log') directions[row] += weight * linked[row];
      else if (link === 'logit')
        directions[row] += (2 * explained - 1) * weight * linked[2 * row] * linked[2 * row + 1];
      else
        for (let k = 0; k < scores; k++)
          directions[at + k] += weight * linked[at + explained] * (+(k === explained) - linked[at + k]);
    });
  }
  return directions;
}
