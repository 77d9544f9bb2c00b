import { featureSources, makeFeatures } from '../../model/features.js';
import { sliceRows } from '../../model/inputs.js';
import { applyLink } from '../../model/link.js';
import type { LinearMember, Link } from '../../model/member.js';
import type { Model } from '../../model/model.js';
import { rawScores, termEffect } from '../../model/predict-member.js';
import { blend, exposureOf, predict } from '../../model/predict.js';
import type { FeatureTable } from '../../table/features.js';
import type { Scale } from '../schemas/common.js';
import { linkedDirections, rawDirections } from './directions.js';
import { addTreeContributions, type Attribution, expectedScores } from './tree-shap.js';

export interface Explanation {
  /** [rows] */
  readonly baseValues: Float64Array;
  /** [rows × inputs] */
  readonly contributions: Float64Array;
}

const RAW_SCALES: Record<Exclude<Link, 'identity'>, Scale> = {
  log: 'log',
  logit: 'log_odds',
  softmax: 'class_score',
};
const BATCH_BYTES = 2 ** 24;
const MOST_BATCH_ROWS = 1024;

/** Splits predictions into a base value and a contribution from each of the user's columns. */
export class Explainer {
  readonly scale: Scale;
  readonly exact: boolean;
  /** Whether one member's own raw scale is explained. Otherwise the prediction is. */
  private readonly isRaw: boolean;
  private readonly expected: Float64Array[];
  /** Each input is a player, and so is each feature made of several; this lists their inputs. */
  private readonly inputsOf: number[][];
  private readonly playerOf: Int32Array;
  private readonly batchRows: number;

  constructor(private readonly model: Model) {
    const { members, inputs, calibration, exposure } = model;
    const { link } = members[0].member;
    this.isRaw = members.length === 1 && link !== 'identity' && (exposure === undefined || link === 'log');
    const ownScale = model.task === 'regression' ? 'prediction' : 'probability';
    this.scale = this.isRaw && link !== 'identity' ? RAW_SCALES[link] : ownScale;
    this.inputsOf = inputs.map((_, input) => [input]);
    this.playerOf = Int32Array.from(featureSources(model), (sources) =>
      sources.length === 1 ? sources[0] : this.inputsOf.push(sources) - 1,
    );
    const isPlain = members.length === 1 && this.inputsOf.length === inputs.length;
    this.exact = isPlain && (this.isRaw || (link === 'identity' && !calibration));
    this.expected = members.map(({ member }) =>
      member.kind === 'trees' ? expectedScores(member) : member.base,
    );
    let rowBytes = 8 * (this.inputsOf.length + model.features.length);
    for (const { member } of members) {
      if (member.kind === 'trees')
        member.trees.starts.reduce(
          (last, start) => ((rowBytes = Math.max(rowBytes, (start - last) / 2)), start),
        );
    }
    this.batchRows = Math.min(Math.ceil(BATCH_BYTES / rowBytes), MOST_BATCH_ROWS);
  }

  /** @param classes [rows]. The class to explain in each row; 0 for a number. */
  explain(inputs: FeatureTable, classes: Int32Array): Explanation {
    const width = this.model.inputs.length;
    const baseValues = new Float64Array(inputs.rowCount);
    const contributions = new Float64Array(inputs.rowCount * width);
    for (let first = 0; first < inputs.rowCount; first += this.batchRows) {
      const batch = sliceRows(inputs, first, this.batchRows);
      const end = first + batch.rowCount;
      const part = {
        baseValues: baseValues.subarray(first, end),
        contributions: contributions.subarray(first * width, end * width),
      };
      const explained = classes.subarray(first, end);
      this.attribute(batch, explained, part.contributions);
      if (this.isRaw) this.finishRaw(batch, explained, part);
      else this.finishPredicted(batch, explained, part);
    }
    return { baseValues, contributions };
  }

  private attribute(inputs: FeatureTable, classes: Int32Array, contributions: Float64Array): void {
    const { model, playerOf, inputsOf } = this;
    const features = makeFeatures(model.features, inputs);
    const players = inputsOf.length;
    const out = new Float64Array(inputs.rowCount * players);
    model.members.forEach(({ weight, member }, index) => {
      const directions =
        this.isRaw || member.link === 'identity'
          ? rawDirections(member, classes, this.isRaw ? (model.calibration?.slope ?? 1) : weight)
          : linkedDirections(member, this.expected[index], rawScores(member, features), classes, weight);
      const attribution = { features, playerOf, players, directions, out };
      if (member.kind === 'trees') addTreeContributions(member, attribution);
      else addTermContributions(member, attribution);
    });
    for (let row = 0; row < inputs.rowCount; row++) {
      inputsOf.forEach((sources, player) => {
        for (const input of sources)
          contributions[row * model.inputs.length + input] += out[row * players + player] / sources.length;
      });
    }
  }

  /** On a raw scale, calibration is linear and exposure adds its logarithm. */
  private finishRaw(
    inputs: FeatureTable,
    classes: Int32Array,
    { baseValues, contributions }: Explanation,
  ): void {
    const { model } = this;
    const { slope = 1, intercepts = [] } = model.calibration ?? {};
    const [expected] = this.expected;
    const shift = (k: number): number => intercepts[k] ?? 0;
    classes.forEach((k, row) => {
      baseValues[row] =
        this.scale === 'log_odds'
          ? slope * (2 * k - 1) * expected[0] + shift(k) - shift(1 - k)
          : slope * expected[k] + shift(k);
    });
    exposureOf(model, inputs)?.forEach((exposure, row) => {
      contributions[row * model.inputs.length + (model.exposure ?? 0)] += Math.log(exposure);
    });
  }

  /** What calibration and curved links leave over is shared out by the size of each contribution. */
  private finishPredicted(
    inputs: FeatureTable,
    classes: Int32Array,
    { baseValues, contributions }: Explanation,
  ): void {
    const { model, expected } = this;
    const linked = (index: number): Float64Array =>
      applyLink(model.members[index].member.link, expected[index].slice(), expected[index].length);
    const base = blend(model, linked, undefined);
    const exposure = exposureOf(model, inputs);
    const predictions = this.exact ? undefined : predict(model, inputs);
    const width = model.inputs.length;
    classes.forEach((k, row) => {
      const own = contributions.subarray(row * width, (row + 1) * width);
      const factor = exposure?.[row] ?? 1;
      baseValues[row] = base[k] * factor;
      own.forEach((value, input) => (own[input] = value * factor));
      if (!predictions) return;
      const rest = own.reduce(
        (left, value) => left - value,
        predictions[row * base.length + k] - baseValues[row],
      );
      const size = own.reduce((sum, value) => sum + Math.abs(value), 0);
      if (size === 0) baseValues[row] += rest;
      else own.forEach((value, input) => (own[input] += (rest * Math.abs(value)) / size));
    });
  }
}

/** Terms average to 0 over the training rows, so each is its own Shapley value. */
function addTermContributions({ terms, base }: LinearMember, attribution: Attribution): void {
  const { features, playerOf, players, directions, out } = attribution;
  for (const term of terms) {
    const { values, levelCount } = features.columns[term.feature];
    for (let row = 0; row < features.rowCount; row++) {
      for (let k = 0; k < base.length; k++) {
        out[row * players + playerOf[term.feature]] +=
          directions[row * base.length + k] * termEffect(term, levelCount > 0, values[row], k);
      }
    }
  }
}
