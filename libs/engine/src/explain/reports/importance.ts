import type { Metric } from '../../metrics/metric.js';
import { asLoss, summarize } from '../../metrics/score.js';
import { featureSources, makeFeatures } from '../../model/features.js';
import type { LinearMember } from '../../model/member.js';
import type { Model } from '../../model/model.js';
import { termEffect } from '../../model/predict-member.js';
import { predict } from '../../model/predict.js';
import { splitGains } from '../../model/split-gains.js';
import type { FeatureTable } from '../../table/features.js';
import { deriveSeed, Random } from '../../table/random.js';
import { allRows, gather } from '../../table/rows.js';
import { predictionWidth } from '../../table/target.js';
import type { Importance } from '../schemas/reports.js';
import { predictAltered } from '../what-if/predict-altered.js';
import { affordable, type Labelled, metricFields, sampleLabelled, scoreOn, totalTrees } from './sample.js';

const SHUFFLES = 5;
/** Rows × what a row costs, where a walk down one tree counts 1. About a second. */
const BUDGET = 4e6;
const ROWS = { fewest: 600, most: 10_000, forLinearGain: 2000 };

export interface Shuffled {
  readonly rows: number;
  /** [inputs][shuffles]. How much the metric worsened; null where it is undefined. */
  readonly losses: (number | null)[][];
}

export function rowsToShuffle(model: Model): number {
  const links = (model.inputs.length * Math.max(model.classes.length, 1) * (model.members.length + 1)) / 2;
  return affordable(BUDGET, totalTrees(model) + links, ROWS.fewest, ROWS.most);
}

/** Permutation importance of each of the user's columns, on all of the given rows. */
export function shuffleInputs(
  model: Model,
  { inputs, target }: Labelled,
  metric: Metric,
  seed: number,
  shouldStop?: () => boolean,
): Shuffled {
  const { rowCount } = inputs;
  const orders = Array.from({ length: SHUFFLES }, (_, shuffle) =>
    new Random(deriveSeed(seed, shuffle)).shuffle(allRows(rowCount)),
  );
  const donors = new Uint32Array(rowCount * SHUFFLES).map(
    (_, cell) => orders[cell % SHUFFLES][Math.floor(cell / SHUFFLES)],
  );
  const cellsOf = orders.map((_, shuffle) => allRows(rowCount).map((row) => row * SHUFFLES + shuffle));
  const intact = scoreOn(metric, target, predict(model, inputs));
  const altered = predictAltered(model, {
    inputs,
    count: model.inputs.length,
    alteration: (input) => new Map([[input, gather(inputs.columns[input].values, donors)]]),
    variants: SHUFFLES,
    shouldStop,
  });
  const losses = Array.from(altered, (predictions) =>
    cellsOf.map((cells) => {
      const score = scoreOn(metric, target, gather(predictions, cells, predictionWidth(target)));
      return score === null || intact === null ? null : asLoss(metric, score) - asLoss(metric, intact);
    }),
  );
  return { rows: rowCount, losses };
}

export function importanceReport(
  model: Model,
  labelled: Labelled,
  metric: Metric,
  shuffled: readonly Shuffled[],
): Omit<Importance, 'measuredOn'> {
  const gains = inputGains(model, sampleLabelled(labelled, ROWS.forLinearGain).inputs);
  const features = model.inputs.map(({ name }, input) => {
    const summary = summarize(shuffled.flatMap(({ losses }) => losses[input]));
    return {
      name,
      gain: gains[input],
      permutation: summary?.mean ?? null,
      permutationStd: summary?.std ?? null,
    };
  });
  features.sort((a, b) => (b.permutation ?? 0) - (a.permutation ?? 0) || b.gain - a.gain);
  return { ...metricFields(metric), rows: shuffled.reduce((sum, { rows }) => sum + rows, 0), features };
}

function toShares(values: Float64Array): Float64Array {
  const total = values.reduce((sum, value) => sum + value, 0);
  return values.map((value) => value / (total || 1));
}

/** [inputs]. Members count by their weight, since their impurities have different units. */
function inputGains(model: Model, inputs: FeatureTable): Float64Array {
  const sources = featureSources(model);
  const gains = new Float64Array(model.inputs.length);
  let features: FeatureTable | undefined;
  for (const { weight, member } of model.members) {
    const own =
      member.kind === 'trees'
        ? splitGains(member.trees, sources.length)
        : termVariances(member, (features ??= makeFeatures(model.features, inputs)));
    toShares(own.map((gain) => Math.max(gain, 0))).forEach((share, feature) => {
      for (const input of sources[feature]) gains[input] += (weight * share) / sources[feature].length;
    });
  }
  return toShares(gains);
}

/** A linear member has no splits. The variance of a term is the impurity that it removes. */
function termVariances({ terms, base }: LinearMember, { columns }: FeatureTable): Float64Array {
  const variances = new Float64Array(columns.length);
  for (const term of terms) {
    const { values, levelCount } = columns[term.feature];
    for (const value of values)
      for (let k = 0; k < base.length; k++)
        variances[term.feature] += termEffect(term, levelCount > 0, value, k) ** 2;
  }
  return variances;
}
