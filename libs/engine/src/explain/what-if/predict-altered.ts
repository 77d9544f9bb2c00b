import { applyLink } from '../../model/link.js';
import type { LinearMember } from '../../model/member.js';
import type { Model } from '../../model/model.js';
import { rawScores, termEffect } from '../../model/predict-member.js';
import { blend, exposureOf } from '../../model/predict.js';
import type { FeatureTable } from '../../table/features.js';
import { type Alteration, AlteredFeatures, repeatRows } from './altered-features.js';
import { Detours } from './detours.js';

export interface WhatIf {
  readonly inputs: FeatureTable;
  readonly count: number;
  readonly alteration: (index: number) => Alteration;
  /** At most MOST_VARIANTS. */
  readonly variants: number;
  readonly shouldStop?: () => boolean;
}

/** Predictions held at once. */
const BATCH_CELLS = 2 ** 22;

/** Yields each alteration's predictions, [rows × variants × predictionWidth]. */
export function* predictAltered(model: Model, whatIf: WhatIf): Generator<Float64Array> {
  const { inputs, count, variants } = whatIf;
  const cells = inputs.rowCount * variants * Math.max(model.classes.length, 1);
  const batch = Math.ceil(BATCH_CELLS / Math.max(cells, model.features.length));
  for (let first = 0; first < count; first += batch) {
    const alterations = Array.from({ length: Math.min(batch, count - first) }, (_, index) =>
      whatIf.alteration(first + index),
    );
    const predictions = predictBatch(model, whatIf, alterations);
    for (let index = 0; index < alterations.length; index++)
      yield predictions.subarray(index * cells, (index + 1) * cells);
  }
}

function concatenate(parts: readonly Float64Array[]): Float64Array {
  const joined = new Float64Array(parts.length * parts[0].length);
  parts.forEach((part, index) => joined.set(part, index * part.length));
  return joined;
}

function predictBatch(
  model: Model,
  { inputs, variants, shouldStop }: WhatIf,
  alterations: Alteration[],
): Float64Array {
  const features = new AlteredFeatures(model, inputs, alterations, variants);
  const exposure = exposureOf(model, inputs);
  const exposures =
    exposure &&
    concatenate(
      alterations.map((altered) => altered.get(model.exposure ?? 0) ?? repeatRows(exposure, variants)),
    );
  const predictionsOf = (index: number): Float64Array => {
    const { member } = model.members[index];
    const unchanged = repeatRows(rawScores(member, features.original), variants, member.base.length);
    const scores = concatenate(alterations.map(() => unchanged));
    if (member.kind === 'trees') new Detours(member, features, scores).addAll(shouldStop);
    else addTermChanges(member, features, scores);
    return applyLink(member.link, scores, member.base.length);
  };
  return blend(model, predictionsOf, exposures);
}

function addTermChanges(
  { terms, base }: LinearMember,
  features: AlteredFeatures,
  scores: Float64Array,
): void {
  for (const term of terms) {
    const original = features.original.columns[term.feature];
    const isCategory = original.levelCount > 0;
    for (const alteration of features.touching[term.feature]) {
      const { values } = features.column(alteration, term.feature);
      for (let cell = 0, at = alteration * values.length * base.length; cell < values.length; cell++) {
        const before = original.values[Math.floor(cell / features.variants)];
        for (let k = 0; k < base.length; k++)
          scores[at++] +=
            termEffect(term, isCategory, values[cell], k) - termEffect(term, isCategory, before, k);
      }
    }
  }
}
