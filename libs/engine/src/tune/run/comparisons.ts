import type { ParamValue } from '../../learn/params.js';
import { unknownName } from '../../table/input-error.js';
import type { Ranked } from './trial-record.js';

/** The first of each key. */
function firstBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const first = new Map<string, Item>();
  for (const item of items) if (!first.has(keyOf(item))) first.set(keyOf(item), item);
  return [...first.values()];
}

export function bestOfEachAlgorithm(ranking: readonly Ranked[]): Ranked[] {
  return firstBy(ranking, ({ record }) => record.candidate.algorithm);
}

export interface Curve {
  readonly algorithm: string;
  readonly others: 'fixed' | 'best';
  readonly points: readonly { readonly value: ParamValue; readonly trial: Ranked }[];
}

/** Numbers rise, and null, which means "no limit", comes after them. */
function place(value: ParamValue): number {
  if (typeof value === 'number') return value;
  return value === null ? Number.MAX_VALUE : -Number.MAX_VALUE;
}

/** Trials along one parameter: those that differ from the best only in it, or else the best at each value. */
export function trialsAlong(ranking: readonly Ranked[], param: string, algorithm?: string): Curve {
  const paramsOf = ({ record }: Ranked): Record<string, ParamValue> => record.candidate.params;
  const valueKey = (trial: Ranked): string => JSON.stringify(paramsOf(trial)[param]);
  const othersKey = (trial: Ranked): string => JSON.stringify({ ...paramsOf(trial), [param]: undefined });
  const asked = ranking.filter(
    ({ record }) => algorithm === undefined || record.candidate.algorithm === algorithm,
  );
  const having = asked.filter((trial) => Object.hasOwn(paramsOf(trial), param));
  const byAlgorithm = bestOfEachAlgorithm(having).map(({ record }) =>
    having.filter((trial) => trial.record.candidate.algorithm === record.candidate.algorithm),
  );
  const trials = byAlgorithm.find((some) => firstBy(some, valueKey).length > 1) ?? byAlgorithm.at(0);
  if (!trials) {
    const known = [...new Set(asked.flatMap((trial) => Object.keys(paramsOf(trial))))];
    throw unknownName(`${algorithm ?? ''} trial with the parameter`.trim(), param, known, '/param');
  }
  const bestOthers = othersKey(trials[0]);
  const fixed = firstBy(
    trials.filter((trial) => othersKey(trial) === bestOthers),
    valueKey,
  );
  const bestAtEach = firstBy(trials, valueKey);
  const isFixed = fixed.length === bestAtEach.length;
  const points = (isFixed ? fixed : bestAtEach).map((trial) => ({ value: paramsOf(trial)[param], trial }));
  return {
    algorithm: trials[0].record.candidate.algorithm,
    others: isFixed ? 'fixed' : 'best',
    points: points.sort((a, b) => Math.sign(place(a.value) - place(b.value))),
  };
}
