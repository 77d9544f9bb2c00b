import { type TrainWorkspace, withTrainWorkspace } from '../../kernels/train.js';

/** Weighted values in the workspace, for order statistics. */
export class WeightedValues {
  readonly values: Float64Array;
  readonly weights: Float64Array;
  count: number;

  /** Starts with copies of these, and never holds more. */
  constructor(
    private readonly workspace: TrainWorkspace,
    values: Float64Array,
    weights: Float64Array,
  ) {
    this.count = values.length;
    this.values = workspace.allocate(Float64Array, this.count);
    this.weights = workspace.allocate(Float64Array, this.count);
    this.values.set(values);
    this.weights.set(weights);
  }

  /** Becomes target − score of the table's rows[start, end). */
  loadResiduals(start: number, end: number): this {
    this.count = end - start;
    this.workspace.kernels.listResiduals(start, end, this.values.byteOffset, this.weights.byteOffset);
    return this;
  }

  /** The smallest value at which the cumulative weight reaches `share` of the whole. It uses the values up. */
  takeQuantile(share: number): number {
    const { workspace, values, weights, count } = this;
    return workspace.kernels.weightedQuantile(values.byteOffset, weights.byteOffset, count, share);
  }
}

export function weightedQuantile(values: Float64Array, weights: Float64Array, share: number): number {
  return withTrainWorkspace((workspace) =>
    new WeightedValues(workspace, values, weights).takeQuantile(share),
  );
}
