export const FEATURE_FAMILIES = ['encodings', 'crosses', 'arithmetic', 'projections', 'segments'] as const;
export type FeatureFamily = (typeof FEATURE_FAMILIES)[number];
