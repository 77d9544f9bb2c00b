import { applyLink } from '../../model/link.js';
import type { LinearMember, TreeMember } from '../../model/member.js';
import type { Model } from '../../model/model.js';
import { predictMember, rawScores, termEffect } from '../../model/predict-member.js';
import { blend, exposureOf } from '../../model/predict.js';
import { programFor } from '../../model/scan/program.js';
import { treeCount } from '../../model/trees.js';
import type { FeatureTable } from '../../table/features.js';
import { type Alteration, AlteredFeatures, repeatRows } from './altered-features.js';
import { Detours } from './detours.js';
import { variantScores } from './variant-scores.js';

export interface WhatIf {
  readonly inputs: FeatureTable;
  readonly count: number;
  readonly alteration: (index: number) => Alteration;
  /** At most MOST_VARIANTS_AT_ONCE of a single alteration. Of several, 30: the bits of a small integer. */
  readonly variants: number;
  readonly shouldStop?: () => boolean;
}

/** Predictions held at once. */
const BATCH_CELLS = 2 ** 22;
const MOST_SCANNED_CELLS = 2 ** 24;
/** Rough costs for one row, of which only the ratios matter. */
const NANOSECONDS = { perNode: 0.04, perLanePair: 6, perDetouredTree: 900 };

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
  { inputs, count, variants, shouldStop }: WhatIf,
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
    if (member.kind === 'trees' && count === 1)
      return applyLink(member.link, variantScores(member, features), member.base.length);
    if (member.kind === 'trees' && isQuickerToScan(member, features)) {
      return concatenate(
        alterations.map((_, alteration) => predictMember(member, features.table(alteration))),
      );
    }
    const unchanged = repeatRows(rawScores(member, features.original), variants, member.base.length);
    const scores = concatenate(alterations.map(() => unchanged));
    if (member.kind === 'linear') addTermChanges(member, features, scores);
    else new Detours(member, features, scores).addAll(shouldStop);
    return applyLink(member.link, scores, member.base.length);
  };
  return blend(model, predictionsOf, exposures);
}

/** Small trees answer so quickly that, for a few alterations, asking them again beats following the changes. */
function isQuickerToScan(member: TreeMember, { alterations, variants, original }: AlteredFeatures): boolean {
  const program = programFor(member);
  if (!program || original.rowCount * variants * original.columns.length > MOST_SCANNED_CELLS) return false;
  const scan =
    NANOSECONDS.perNode * member.trees.feature.length + NANOSECONDS.perLanePair * program.pairs.length;
  return alterations.length * variants * scan < NANOSECONDS.perDetouredTree * treeCount(member.trees);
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
