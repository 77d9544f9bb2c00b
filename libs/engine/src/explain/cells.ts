import type { Input, Model } from '../model/model.js';
import { unknownName } from '../table/input-error.js';
import type { ColumnType } from '../table/table.js';
import type { Cell } from './schemas/common.js';

/** An input's value as a report shows it. */
export function cellOf({ levels }: Input, value: number): Cell {
  if (Number.isNaN(value)) return null;
  return levels ? levels[value] : value;
}

/** A number, or a date in ISO 8601, for a sentence. */
export function spell(type: ColumnType, value: number): string {
  const date = new Date(value * 1000);
  if (type !== 'datetime' || Number.isNaN(date.getTime())) return String(Number(value.toPrecision(15)));
  return date.toISOString().replace(/T00:00:00\.000Z|\.000/, '');
}

/** The class that a report shows: the one named, else the positive or the first. 0 for a number. */
export function shownClass(
  { classes, positiveClass = 1 }: Pick<Model, 'classes' | 'positiveClass'>,
  name?: string,
): number {
  if (name === undefined) return classes.length === 2 ? positiveClass : 0;
  const names = classes.map(String);
  if (!names.includes(name)) throw unknownName('class', name, names, '/class');
  return names.indexOf(name);
}
