/** One column as learners and predictors see it. */
export interface FeatureColumn {
  /** [rows]. A number or a category's code; NaN for missing. */
  readonly values: Float64Array;
  /** How many categories there are; 0 for a number. */
  readonly levelCount: number;
}

export interface FeatureTable {
  readonly rowCount: number;
  readonly columns: readonly FeatureColumn[];
}
