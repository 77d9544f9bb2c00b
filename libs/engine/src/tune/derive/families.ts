export const FEATURE_FAMILIES = ['encodings', 'crosses', 'arithmetic', 'projections', 'segments'] as const;
export type FeatureFamily = (typeof FEATURE_FAMILIES)[number];

/** About the most columns that a family makes from so many, its operands included. */
export function derivedColumns(families: readonly FeatureFamily[], columns: number): number {
  const most = {
    encodings: columns,
    crosses: 24,
    arithmetic: 12,
    projections: Math.min(4 * columns, 76),
    segments: columns + 96,
  };
  return families.reduce((sum, family) => sum + most[family], 0);
}
