import { InputError } from '#engine/table/input-error.js';
import { absentColumns } from '#engine/model/inputs.js';
import { looseName } from '../layout/names.js';
import { quoted } from '../wording.js';

/** Where each wanted column is among `names`: under its own name, or else retyped in another case or spacing. */
export function matchNames(wanted: readonly string[], names: readonly string[]): number[] {
  const exact = indexBy(names, (name) => name);
  const taken = new Set(wanted);
  const loose = indexBy(names, (name) => (taken.has(name) ? undefined : looseName(name)));
  const matches = wanted.map((name) => exact.get(name) ?? loose.get(looseName(name)) ?? []);

  const absent = wanted.filter((_, index) => matches[index].length === 0);
  if (absent.length > 0) throw absentColumns(absent);
  const repeated = wanted.find((_, index) => matches[index].length > 1);
  if (repeated !== undefined)
    throw new InputError(`More than one column is called ${quoted(repeated)}. Rename one.`);
  return matches.map(([index]) => index);
}

function indexBy(
  names: readonly string[],
  keyOf: (name: string) => string | undefined,
): Map<string, number[]> {
  const indexes = new Map<string, number[]>();
  names.forEach((name, index) => {
    const key = keyOf(name);
    if (key !== undefined) indexes.set(key, [...(indexes.get(key) ?? []).slice(0, 1), index]);
  });
  return indexes;
}
