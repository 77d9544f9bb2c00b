import { deriveFeature, featureSources, makeFeatures } from '../../model/features.js';
import type { Model } from '../../model/model.js';
import { askedFeatures, LEAF, treeCount, type Trees } from '../../model/trees.js';
import type { FeatureColumn, FeatureTable } from '../../table/features.js';

/** Other values for some inputs, by input: [rows × variants]. */
export type Alteration = ReadonlyMap<number, Float64Array>;

/** Each row of [rows × width], `times` in a row. */
export function repeatRows(values: Float64Array, times: number, width = 1): Float64Array {
  const repeated = new Float64Array(values.length * times);
  for (let start = 0, at = 0; start < values.length; start += width) {
    for (let copy = 0; copy < times; copy++)
      for (let k = 0; k < width; k++) repeated[at++] = values[start + k];
  }
  return repeated;
}

/** A model's features as they are, and as each alteration changes them. Only those asked for are made. */
export class AlteredFeatures {
  readonly original: FeatureTable;
  /** For each feature, the alterations that change it. */
  readonly touching: number[][];
  private readonly changed: FeatureColumn[][];
  private readonly repeated: FeatureColumn[] = [];

  constructor(
    private readonly model: Model,
    inputs: FeatureTable,
    readonly alterations: readonly Alteration[],
    readonly variants: number,
  ) {
    this.original = makeFeatures(model.features, inputs);
    const byInput = model.inputs.map((): number[] => []);
    alterations.forEach((altered, index) => altered.forEach((_, input) => byInput[input].push(index)));
    this.touching = featureSources(model).map((sources) => [
      ...new Set(sources.flatMap((input) => byInput[input])),
    ]);
    this.changed = alterations.map(() => new Array<FeatureColumn>(model.features.length));
  }

  /** [rows × variants]. The alteration must touch the feature. */
  column(alteration: number, feature: number): FeatureColumn {
    return (this.changed[alteration][feature] ??= this.make(alteration, feature));
  }

  /** Every feature, with a row for each variant of each row. */
  table(alteration: number): FeatureTable {
    const columns = this.touching.map((_, feature) => this.operand(alteration, feature));
    return { rowCount: this.original.rowCount * this.variants, columns };
  }

  /** The trees that ask about an altered feature. */
  touchedTrees(trees: Trees): number[] {
    return Array.from({ length: treeCount(trees) }, (_, tree) => tree).filter((tree) =>
      trees.feature
        .subarray(trees.starts[tree], trees.starts[tree + 1])
        .some((feature) => feature !== LEAF && this.touching[feature].length > 0),
    );
  }

  /** The altered features that the trees ask about. */
  touchedFeatures(trees: Trees): number[] {
    return askedFeatures(trees).filter((feature) => this.touching[feature].length > 0);
  }

  private operand(alteration: number, feature: number): FeatureColumn {
    return this.touching[feature].includes(alteration)
      ? this.column(alteration, feature)
      : this.unchanged(feature);
  }

  private make(alteration: number, index: number): FeatureColumn {
    const feature = this.model.features[index];
    const { levelCount } = this.original.columns[index];
    if (feature.kind === 'input')
      return { values: this.alterations[alteration].get(feature.input) as Float64Array, levelCount };
    const operands: FeatureColumn[] = [];
    for (const of of feature.of) operands[of] = this.operand(alteration, of);
    return deriveFeature(feature, operands);
  }

  private unchanged(feature: number): FeatureColumn {
    const { values, levelCount } = this.original.columns[feature];
    return (this.repeated[feature] ??= { values: repeatRows(values, this.variants), levelCount });
  }
}
