import { likelihood } from '../../learn/linear/likelihood.js';
import { type Evaluation, minimize } from '../../learn/linear/minimize.js';
import type { Scored } from '../../metrics/metric.js';
import { weightedMean } from '../../metrics/row-losses.js';
import type { Calibration } from '../../model/model.js';
import { LEAST_PROBABILITY } from '../../model/predict.js';
import { effectiveRows } from './pool.js';

/** The pull towards no change, in rows. It keeps the slope finite where the classes never overlap. */
const PRIOR_STRENGTH = 4;
/** The log likelihood that each free number must gain: twice what it would gain on noise, by Akaike. */
const GAIN_PER_PARAMETER = 2;

/** The slope, and where they earn their place the intercepts, that suit out-of-fold probabilities. */
export function fitCalibration(rows: Scored): Calibration | undefined {
  const { actual, classCount } = rows;
  const logs = rows.predicted.map((chance) => Math.log(Math.max(chance, LEAST_PROBABILITY)));
  const scale = rows.weights ? effectiveRows(rows) / (actual.length * weightedMean(rows.weights)) : 1;
  const observed = { ...rows, weights: rows.weights?.map((weight) => weight * scale) };

  /** @param point The slope less 1, and then either no intercepts or one for each class. */
  const evaluate = (point: Float64Array): Evaluation => {
    const shifted = point.length > 1;
    const raw = new Float64Array(logs.length);
    for (let at = 0; at < raw.length; at++) {
      raw[at] = (1 + point[0]) * logs[at] + (shifted ? point[1 + (at % classCount)] : 0);
    }
    const { loss, slope, curvature } = likelihood('softmax', raw, observed);
    const gradient = point.map((value) => PRIOR_STRENGTH * value);
    const bends = point.map(() => PRIOR_STRENGTH);
    for (let at = 0; at < raw.length; at++) {
      gradient[0] += slope[at] * logs[at];
      bends[0] += curvature[at] * logs[at] * logs[at];
      if (!shifted) continue;
      gradient[1 + (at % classCount)] += slope[at];
      bends[1 + (at % classCount)] += curvature[at];
    }
    const value = point.reduce((sum, moved) => sum + (PRIOR_STRENGTH * moved * moved) / 2, loss);
    return { value, gradient, precondition: () => (uphill) => uphill.map((rise, at) => rise / bends[at]) };
  };

  const unchanged = evaluate(new Float64Array(1 + classCount));
  const isWorthShifting = promisedGain(unchanged, 1) > GAIN_PER_PARAMETER * (classCount - 1);
  const start = new Float64Array(isWorthShifting ? 1 + classCount : 1);
  const { point } = minimize(evaluate, start, { tolerance: 1e-5 });
  const parameters = isWorthShifting ? classCount : 1;
  if (unchanged.value - evaluate(point).value < GAIN_PER_PARAMETER * parameters || point[0] <= -1)
    return undefined;
  return { slope: 1 + point[0], intercepts: isWorthShifting ? point.slice(1) : new Float64Array(classCount) };
}

/** What a Newton step in the parameters from `first` on would gain. */
function promisedGain({ gradient, precondition }: Evaluation, first: number): number {
  return precondition()(gradient).reduce(
    (sum, step, at) => sum + (at < first ? 0 : (step * gradient[at]) / 2),
    0,
  );
}
