import type { ColumnType } from '../table/table.js';
import type { Feature, Model } from './model.js';

type Makeup = Pick<Model, 'inputs' | 'features'>;

const SIGNS = { ratio: '/', difference: '-', product: '*', sum: '+' } as const;
const MOST_OPERANDS_NAMED = 4;
/** Features may be made of features, and their names must not double at every step. */
const LONGEST_OPERAND = 200;

/** Each feature in the user's own column names, such as `month(sold)` or `(price / area)`. */
export function featureNames({ inputs, features }: Makeup): string[] {
  const names: string[] = [];
  /** A projection clips each of its terms, which would only lengthen its name. */
  const termName = (index: number): string => {
    const term = features[index];
    return names[term.kind === 'clip' ? term.of[0] : index];
  };
  for (const feature of features) {
    if (feature.kind === 'input') names.push(inputs[feature.input].name);
    else {
      const operands = feature.of.map((of) => (feature.kind === 'projection' ? termName(of) : names[of]));
      names.push(
        derivedName(
          feature,
          operands.map((name) => name.slice(0, LONGEST_OPERAND)),
        ),
      );
    }
  }
  return names;
}

function derivedName(feature: Exclude<Feature, { kind: 'input' }>, operands: string[]): string {
  const listed =
    operands.slice(0, MOST_OPERANDS_NAMED).join(', ') + (operands.length > MOST_OPERANDS_NAMED ? ', …' : '');
  switch (feature.kind) {
    case 'datePart':
      return `${feature.part}(${listed})`;
    case 'floor':
      return `floor(${listed} / ${feature.step})`;
    case 'lookup':
      return `${feature.meaning?.slice(0, LONGEST_OPERAND) ?? 'value'} per ${listed}`;
    case 'clip':
      return `clip(${listed}, ${feature.low}, ${feature.high})`;
    case 'cross':
    case 'projection':
      return `${feature.kind}(${listed})`;
    default:
      return `(${operands.join(` ${SIGNS[feature.kind]} `)})`;
  }
}

/** What a target encoding holds for each level. @param output Its place in a row of predictions. */
export function meaningOfMean(
  { target, classes, exposure }: Pick<Model, 'target' | 'classes' | 'exposure'>,
  output: number,
): string {
  if (classes.length > 0) return `share of "${classes[output]}"`;
  return exposure === undefined ? `mean ${target}` : `rate of ${target}`;
}

export function featureType({ inputs, features }: Makeup, index: number): ColumnType {
  const feature = features[index];
  if (feature.kind === 'input') return inputs[feature.input].type;
  return feature.kind === 'cross' ? 'category' : 'number';
}

/** The name of a category feature's level; for any other feature, the number. */
export function levelName(model: Makeup, index: number, code: number): string {
  const feature = model.features[index];
  if (feature.kind === 'input') return model.inputs[feature.input].levels?.[code] ?? String(code);
  if (feature.kind !== 'cross') return String(code);
  return feature.of
    .map((of, place) => levelName(model, of, feature.keys[code * feature.of.length + place]))
    .join(' & ');
}
