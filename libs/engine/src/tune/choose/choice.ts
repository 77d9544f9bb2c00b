import type { Metric } from '../../metrics/metric.js';
import { createMetric } from '../../metrics/registry.js';
import type { Calibration } from '../../model/model.js';
import { calibrate } from '../../model/predict.js';
import { type Blend, blended, greedyBlend } from './blend.js';
import { fitCalibration } from './calibration.js';
import { type Contender, meanLoss, pickContender } from './pick.js';
import { foldScoresOf, type Pool } from './pool.js';
import { favoursRareClasses, tuneThreshold } from './threshold.js';

/** How a model is chosen from the leaders. */
export interface Rules {
  readonly metric: Metric;
  readonly select?: 'best' | 'simplest';
  /** How many greedy selections make up the ensemble; 0 for no ensemble. */
  readonly bags: number;
  /** Whether probabilities may be calibrated and the threshold tuned. */
  readonly adjusts: boolean;
  /** How many times a leader's nodes the model will hold of it. */
  readonly copies: number;
  readonly maxNodes: number;
}

/** All that is decided from out-of-fold predictions, and so all that `estimate` must replay. */
export interface Choice {
  readonly blend: Blend;
  readonly calibration?: Calibration;
  readonly threshold?: number;
}

/** Gives a choice's fold scores on the pool, or on a copy of it with other weights. */
export function scorerOf(metric: Metric, pool: Pool, choice: Choice): (weighted?: Pool) => (number | null)[] {
  const { blend, calibration, threshold = metric.spec.threshold } = choice;
  const predicted = calibration ? calibrate(calibration, blended(pool, blend)) : blended(pool, blend);
  const decided = createMetric({ ...metric.spec, threshold });
  return (weighted = pool) => foldScoresOf(decided, weighted, predicted);
}

/** The most nodes for one copy of each part: the user's cap, or else the smallest contender's size. */
function nodeRoom({ maxNodes, copies }: Rules, contenders: readonly Contender[]): number {
  return Math.max(maxNodes / copies, Math.min(...contenders.map(({ nodes }) => nodes)));
}

/** The index of the contender to use alone. */
export function pickFitting(rules: Rules, contenders: readonly Contender[]): number {
  const room = nodeRoom(rules, contenders);
  const fitting = contenders.filter(({ nodes }) => nodes <= room);
  return contenders.indexOf(fitting[pickContender(rules.metric, fitting, rules.select)]);
}

/** @param contenders [leaders] */
export function choose(rules: Rules, pool: Pool, contenders: readonly Contender[]): Choice {
  const { metric } = rules;
  const picked = pickFitting(rules, contenders);
  const single = adjusted(rules, pool, new Map([[picked, 1]]));
  if (rules.bags === 0 || rules.select === 'simplest' || contenders.length === 1) return single;

  const blend = greedyBlend(
    metric,
    pool,
    rules.bags,
    contenders.map(({ nodes }) => nodes),
    nodeRoom(rules, contenders),
  );
  if (blend.get(picked) === 1) return single;
  const ensemble = adjusted(rules, pool, blend);
  const lossOf = (choice: Choice): number => meanLoss(metric, scorerOf(metric, pool, choice)());
  return lossOf(ensemble) <= lossOf(single) ? ensemble : single;
}

function adjusted({ metric, adjusts }: Rules, pool: Pool, blend: Blend): Choice {
  if (!adjusts || pool.classCount === 0) return { blend };
  const predicted = blended(pool, blend);
  // On many classes such a metric is served by class weights, which calibration would undo.
  const keepsTilt = pool.classCount > 2 && favoursRareClasses(metric.spec);
  const calibration = keepsTilt ? undefined : fitCalibration({ ...pool, predicted });
  const calibrated = calibration ? calibrate(calibration, predicted) : predicted;
  return { blend, calibration, threshold: tuneThreshold(metric, { ...pool, predicted: calibrated }) };
}
