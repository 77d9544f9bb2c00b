import type { Metric } from '../../metrics/metric.js';
import { makeFeatures } from '../../model/features.js';
import { applyLink } from '../../model/link.js';
import { roundCount } from '../../model/member.js';
import type { Model } from '../../model/model.js';
import { stagedScores } from '../../model/predict-member.js';
import { blend, exposureOf } from '../../model/predict.js';
import { predictionWidth } from '../../table/target.js';
import type { Curves } from '../schemas/reports.js';
import { affordable, type Labelled, metricFields, scoreOn, totalTrees } from './sample.js';

/** AdaBoost's error and say do not follow from those of its neighbours, so more of its rounds are shown. */
const MOST_STOPS = { usually: 100, withSays: 1000 };
const EARLY_STOPS = [1, 2, 3, 5, 10];
const BUDGET = { predictions: 2e6, treeWalks: 2e7 };
const ROWS = { fewest: 1000, most: 20_000 };

type Scores = readonly (number | null)[];
export type CurveScores = Partial<Record<'trainScore' | 'cvScore' | 'oobScore' | 'testScore', Scores>>;

function adaboostRounds({ members }: Model): { errors: Float64Array; says: Float64Array } | undefined {
  const [{ member }] = members;
  if (members.length > 1 || member.kind !== 'trees' || !member.roundErrors) return undefined;
  return { errors: member.roundErrors, says: member.roundWeights };
}

/** The ascending numbers of rounds at which a model is scored. None for a single tree or a linear model. */
export function curveStops(model: Model): number[] {
  const rounds = Math.max(
    ...model.members.map(({ member }) => (member.algorithm === 'tree' ? 0 : roundCount(member))),
  );
  const step = Math.ceil(rounds / (adaboostRounds(model) ? MOST_STOPS.withSays : MOST_STOPS.usually));
  const stops = Array.from({ length: rounds }, (_, round) => round + 1);
  return stops.filter((stop) => stop % step === 0 || stop === rounds || EARLY_STOPS.includes(stop));
}

export function rowsForCurves(model: Model, stops: readonly number[]): number {
  const predictions = stops.length * Math.max(model.classes.length, 1) * model.members.length;
  return affordable(
    1,
    predictions / BUDGET.predictions + totalTrees(model) / BUDGET.treeWalks,
    ROWS.fewest,
    ROWS.most,
  );
}

/** The score with only the first so many rounds of each member, as `trees` does in a prediction. */
export function scoresByRound(
  model: Model,
  { inputs, target }: Labelled,
  metric: Metric,
  stops: readonly number[],
): Scores {
  const features = makeFeatures(model.features, inputs);
  const blended = stops.map(() => new Float64Array(inputs.rowCount * predictionWidth(target)));
  for (const { weight, member } of model.members) {
    stagedScores(member, features, stops).forEach((scores, stage) => {
      const predictions = applyLink(member.link, scores, member.base.length);
      for (let i = 0; i < predictions.length; i++) blended[stage][i] += weight * predictions[i];
    });
  }
  // The members are summed already, so that only one member's stages are held at a time.
  const summed = { ...model, members: [{ ...model.members[0], weight: 1 }] };
  const exposure = exposureOf(model, inputs);
  return blended.map((predictions) =>
    scoreOn(
      metric,
      target,
      blend(summed, () => predictions, exposure),
    ),
  );
}

export function curvesReport(
  model: Model,
  metric: Metric,
  stops: readonly number[],
  scores: CurveScores,
): Curves {
  const adaboost = adaboostRounds(model);
  const rounds = stops.map((trees, stage) => ({
    trees,
    ...Object.fromEntries(Object.entries(scores).map(([name, values]) => [name, values?.[stage]])),
    error: adaboost?.errors[trees - 1],
    say: adaboost?.says[trees - 1],
  }));
  return { ...metricFields(metric), rounds };
}
