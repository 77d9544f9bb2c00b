import type { FeatureColumn, FeatureTable } from '../table/features.js';
import type { DatePart, Feature, Model } from './model.js';

const DAY_SECONDS = 86_400;

/** The features' columns, in order. A feature of kind `input` is that very column object. */
export function makeFeatures(features: readonly Feature[], inputs: FeatureTable): FeatureTable {
  const columns: FeatureColumn[] = [];
  for (const feature of features) {
    columns.push(feature.kind === 'input' ? inputs.columns[feature.input] : deriveFeature(feature, columns));
  }
  return { rowCount: inputs.rowCount, columns };
}

export type DerivedFeature = Exclude<Feature, { kind: 'input' }>;

/** @param earlier The columns of the features that come before this one. */
export function deriveFeature(feature: DerivedFeature, earlier: readonly FeatureColumn[]): FeatureColumn {
  const values = compute(
    feature,
    feature.of.map((index) => earlier[index].values),
  );
  for (let row = 0; row < values.length; row++) if (!Number.isFinite(values[row])) values[row] = NaN;
  return { values, levelCount: feature.kind === 'cross' ? feature.keys.length / feature.of.length : 0 };
}

/** For each feature, the inputs that it is made from. */
export function featureSources({ features }: Pick<Model, 'features'>): number[][] {
  const sources: number[][] = [];
  for (const feature of features) {
    sources.push(
      feature.kind === 'input' ? [feature.input] : [...new Set(feature.of.flatMap((of) => sources[of]))],
    );
  }
  return sources;
}

function compute(feature: DerivedFeature, operands: readonly Float64Array[]): Float64Array {
  const [first, second] = operands;
  switch (feature.kind) {
    case 'datePart':
      return feature.part === 'hour' ? first.map(hourOf) : byDay(first, DAY_PARTS[feature.part]);
    case 'ratio':
      return first.map((value, row) => value / second[row]);
    case 'difference':
      return first.map((value, row) => value - second[row]);
    case 'product':
      return first.map((value, row) => value * second[row]);
    case 'sum':
      return first.map((value, row) => value + second[row]);
    case 'floor':
      return first.map((value) => Math.floor(value / feature.step));
    case 'clip':
      return first.map((value) =>
        Number.isNaN(value) ? feature.missing : Math.min(Math.max(value, feature.low), feature.high),
      );
    case 'projection':
      return project(operands, feature.coefficients);
    case 'cross':
      return cross(operands, feature.keys);
    case 'lookup':
      return first.map((code) => (Number.isNaN(code) ? feature.missing : feature.values[code]));
  }
}

const dayNumber = (seconds: number): number => Math.floor(seconds / DAY_SECONDS);
const hourOf = (seconds: number): number => (seconds - dayNumber(seconds) * DAY_SECONDS) / 3600;

/** Each takes a day's midnight, which it may change. */
const DAY_PARTS: Record<Exclude<DatePart, 'hour'>, (date: Date) => number> = {
  year: (date) => date.getUTCFullYear(),
  month: (date) => date.getUTCMonth() + 1,
  day: (date) => date.getUTCDate(),
  dayOfYear: (date) => (date.getTime() - date.setUTCMonth(0, 1)) / (DAY_SECONDS * 1000) + 1,
  weekday: (date) => (date.getUTCDay() + 6) % 7,
};

/** The calendar is slow, so each day is looked up once. */
function byDay(seconds: Float64Array, partOf: (date: Date) => number): Float64Array {
  const known = new Map<number, number>();
  const parts = new Float64Array(seconds.length);
  for (let row = 0; row < parts.length; row++) {
    const day = dayNumber(seconds[row]);
    let part = known.get(day);
    if (part === undefined) known.set(day, (part = partOf(new Date(day * DAY_SECONDS * 1000))));
    parts[row] = part;
  }
  return parts;
}

function project(operands: readonly Float64Array[], coefficients: Float64Array): Float64Array {
  const sums = new Float64Array(operands[0].length);
  operands.forEach((values, term) => {
    for (let row = 0; row < sums.length; row++) sums[row] += coefficients[term] * values[row];
  });
  return sums;
}

/** Joint values as a trie with one level for each operand. */
interface KeyTrie {
  readonly next: Map<number, KeyTrie>;
  code: number;
}

const triesByKeys = new WeakMap<Float64Array, KeyTrie>();

function keyTrie(keys: Float64Array, width: number): KeyTrie {
  const known = triesByKeys.get(keys);
  if (known) return known;
  const root: KeyTrie = { next: new Map(), code: NaN };
  for (let code = 0; code * width < keys.length; code++) {
    let node = root;
    for (const value of keys.subarray(code * width, (code + 1) * width)) {
      const child = node.next.get(value) ?? { next: new Map(), code };
      node.next.set(value, child);
      node = child;
    }
  }
  triesByKeys.set(keys, root);
  return root;
}

function cross(operands: readonly Float64Array[], keys: Float64Array): Float64Array {
  const root = keyTrie(keys, operands.length);
  return operands[0].map((_, row) => {
    let node: KeyTrie | undefined = root;
    for (const values of operands) node = node?.next.get(values[row]);
    return node?.code ?? NaN;
  });
}
