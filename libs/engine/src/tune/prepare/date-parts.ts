import { deriveFeature } from '../../model/features.js';
import type { DatePart, Feature } from '../../model/model.js';
import type { FeatureColumn } from '../../table/features.js';

/** The date itself gives the trend. These give its cycles. */
const PARTS: readonly DatePart[] = ['month', 'day', 'dayOfYear', 'weekday', 'hour'];

export interface NamedFeature {
  readonly name: string;
  readonly feature: Feature;
  readonly column: FeatureColumn;
}

/** The parts of a date feature that differ between its rows. */
export function dateParts(features: readonly NamedFeature[], date: number): NamedFeature[] {
  const columns = features.map(({ column }) => column);
  return PARTS.flatMap((part) => {
    const feature = { kind: 'datePart', of: [date], part } as const;
    const column = deriveFeature(feature, columns);
    const first = column.values.find((value) => !Number.isNaN(value));
    const varies = column.values.some((value) => value !== first && !Number.isNaN(value));
    return varies ? [{ name: `${part}(${features[date].name})`, feature, column }] : [];
  });
}
