import type { Scored } from '../../metrics/metric.js';
import { deviances, logLosses, squaredErrors } from '../../metrics/row-losses.js';
import { applyLink } from '../../model/link.js';
import type { Link } from '../../model/member.js';

export interface Observed extends Omit<Scored, 'predicted'> {
  readonly exposure?: Float64Array;
}

/** The summed loss, and its derivatives by each raw score, both [rows × raw scores]. */
export interface Likelihood {
  readonly loss: number;
  readonly slope: Float64Array;
  readonly curvature: Float64Array;
}

/** Half the deviance of the family that has `link` as its canonical link. Overwrites `raw`. */
export function likelihood(link: Link, raw: Float64Array, observed: Observed): Likelihood {
  const { actual, classCount, weights, exposure } = observed;
  const width = raw.length / actual.length;
  const predicted = applyLink(link, raw, width);
  if (exposure) for (let row = 0; row < actual.length; row++) predicted[row] *= exposure[row];
  const losses = rowLosses(link, { ...observed, predicted });
  const slope = new Float64Array(raw.length);
  const curvature = new Float64Array(raw.length);
  // Two classes have one raw score, that of the second.
  const skipped = link === 'logit' ? 1 : 0;
  let loss = 0;
  for (let row = 0; row < actual.length; row++) {
    const weight = weights ? weights[row] : 1;
    loss += weight * losses[row];
    for (let k = 0; k < width; k++) {
      const mean = predicted[row * (width + skipped) + k + skipped];
      const wanted = classCount > 0 ? Number(actual[row] === k + skipped) : actual[row];
      slope[row * width + k] = weight * (mean - wanted);
      curvature[row * width + k] = weight * (classCount > 0 ? mean * (1 - mean) : link === 'log' ? mean : 1);
    }
  }
  return { loss: classCount > 0 ? loss : loss / 2, slope, curvature };
}

function rowLosses(link: Link, rows: Scored): Float64Array {
  if (link === 'identity') return squaredErrors(rows);
  return link === 'log' ? deviances(rows, 1) : logLosses(rows);
}
