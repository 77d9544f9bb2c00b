import type { FeatureTable } from '../table/features.js';
import { InputError } from '../table/input-error.js';
import { makeFeatures } from './features.js';
import { applyLink } from './link.js';
import type { Calibration, Model } from './model.js';
import { predictMember } from './predict-member.js';

/** Calibration takes the logarithm of no less than this. */
export const LEAST_PROBABILITY = 1e-15;

/**
 * [rows × predictionWidth]: each class's probability, or the number.
 * @param inputs From `bindInputs`.
 * @param rounds Keeps only the first so many rounds of each tree member.
 */
export function predict(model: Model, inputs: FeatureTable, rounds?: number): Float64Array {
  const features = makeFeatures(model.features, inputs);
  const exposure = exposureOf(model, inputs);
  return blend(model, (index) => predictMember(model.members[index].member, features, rounds), exposure);
}

/** From the members' predictions to the model's. It may overwrite what `predictionsOf` returns. */
export function blend(
  model: Model,
  predictionsOf: (member: number) => Float64Array,
  exposure: Float64Array | undefined,
): Float64Array {
  const blended = predictionsOf(0);
  const firstWeight = model.members[0].weight;
  for (let i = 0; i < blended.length; i++) blended[i] *= firstWeight;
  for (let index = 1; index < model.members.length; index++) {
    const { weight } = model.members[index];
    const predictions = predictionsOf(index);
    for (let i = 0; i < blended.length; i++) blended[i] += weight * predictions[i];
  }
  if (exposure) for (let row = 0; row < blended.length; row++) blended[row] *= exposure[row];
  return model.calibration ? calibrate(model.calibration, blended) : blended;
}

/** In place, on [rows × classes]. */
export function calibrate({ slope, intercepts }: Calibration, probabilities: Float64Array): Float64Array {
  for (let i = 0; i < probabilities.length; i++) {
    const logarithm = Math.log(Math.max(probabilities[i], LEAST_PROBABILITY));
    probabilities[i] = slope * logarithm + intercepts[i % intercepts.length];
  }
  return applyLink('softmax', probabilities, intercepts.length);
}

/** [rows], for a model that has an exposure. */
export function exposureOf(model: Model, inputs: FeatureTable): Float64Array | undefined {
  if (model.exposure === undefined) return undefined;
  const { values } = inputs.columns[model.exposure];
  const wrong = values.find((value) => !(value > 0));
  if (wrong === undefined) return values;
  const found = Number.isNaN(wrong) ? 'missing' : String(wrong);
  throw new InputError(
    `The exposure "${model.inputs[model.exposure].name}" must be above 0 in every row, but one is ${found}.`,
  );
}
