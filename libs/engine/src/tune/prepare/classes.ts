import { metricInfo } from '../../metrics/registry.js';
import type { ClassLabel } from '../../model/model.js';
import { InputError, unknownName } from '../../table/input-error.js';
import { type Column, holdsNumbers } from '../../table/table.js';
import { MAX_CLASSES } from '../request/limits.js';
import type { ResolvedTuning } from '../request/tuning.js';

const POSITIVE_WORDS = /^(1(\.0*)?|true|yes)$/i;

export interface Classes {
  /** Sorted. */
  readonly labels: ClassLabel[];
  /** [table rows]. Set only for the rows that were asked for. */
  readonly indices: Float64Array;
}

/** @param values [table rows]. The column's numbers, or its codes. */
export function readClasses(column: Column, values: Float64Array, rows: Uint32Array): Classes {
  const indexOf = new Map<number, number>();
  for (let i = 0; i < rows.length; i++) indexOf.set(values[rows[i]], 0);
  const present = [...indexOf.keys()].sort((a, b) => a - b);
  if (present.length < 2 || present.length > MAX_CLASSES) {
    throw new InputError(
      `A target needs 2 to ${MAX_CLASSES} classes, but "${column.name}" has ${present.length} in the rows that can be used.`,
      '/target',
    );
  }
  present.forEach((value, index) => indexOf.set(value, index));
  const indices = new Float64Array(values.length);
  for (let i = 0; i < rows.length; i++) indices[rows[i]] = indexOf.get(values[rows[i]]) ?? 0;
  return { labels: holdsNumbers(column) ? present : present.map((code) => column.levels[code]), indices };
}

/** An index into two classes. Refuses a request that needs one where there is none. */
export function positiveClassOf(labels: readonly ClassLabel[], request: ResolvedTuning): number | undefined {
  const { needsPositiveClass, twoClassesOnly, name } = metricInfo(request.metric);
  const names = labels.map(String);
  if (labels.length > 2) {
    const field = (['positiveClass', 'threshold'] as const).find((given) => request[given] !== undefined);
    const there = `is for two classes, but "${request.target}" has ${labels.length}.`;
    if (field) throw new InputError(`${field} ${there} Leave it out.`, `/${field}`);
    if (twoClassesOnly)
      throw new InputError(`${name} ${there} Use f1_macro or balanced_accuracy.`, '/metric');
    return undefined;
  }
  if (request.positiveClass !== undefined) {
    const asked = String(request.positiveClass);
    const spelled = names.find((label) => label === asked) ?? names.find((label) => sameWord(label, asked));
    if (spelled === undefined) throw unknownName('class', asked, names, '/positiveClass');
    return names.indexOf(spelled);
  }
  const positive = names.filter((label) => POSITIVE_WORDS.test(label));
  if (positive.length === 1) return names.indexOf(positive[0]);
  if (!needsPositiveClass && request.threshold === undefined) return undefined;
  throw new InputError(
    `${needsPositiveClass ? name : 'A threshold'} depends on which class is positive. Set positiveClass to "${names[0]}" or "${names[1]}".`,
    '/positiveClass',
  );
}

const sameWord = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
