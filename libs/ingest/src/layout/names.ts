import { InputError } from '#engine/table/input-error.js';
import { cellText } from '../cells/cell.js';
import type { Cell } from '../cells/cell.js';
import { cleanWord, narrow } from '#engine/table/reading/words.js';
import { quoted } from '../wording.js';

export const UNNAMED = /^unnamed_\d+$/;
/** The name of a column in a file without a header. */
export const NUMBERED = /^column_\d+$/;

export function nameColumns(header: readonly Cell[], width = header.length): string[] {
  const names = Array.from({ length: width }, (_, index) => cleanWord(cellText(header[index])));
  const taken = new Set(names);
  let number = 0;
  return names.map((name, index) => {
    if (name !== '') return name;
    number = Math.max(number, index) + 1;
    while (taken.has(`unnamed_${number}`)) number++;
    return `unnamed_${number}`;
  });
}

export function numberColumns(width: number): string[] {
  return Array.from({ length: width }, (_, index) => `column_${index + 1}`);
}

/** What stays of a name when it is retyped: "Unit price" and "unit_price" give the same. */
export function looseName(name: string): string {
  return narrow(cleanWord(name)).toLowerCase().replace(/[\s_]/g, '');
}

export function refuseRepeatedNames(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) {
      throw new InputError(
        `More than one column is called ${quoted(name)}. Rename one, or pass header: the number of the row ` +
          'that names the columns, or 0 for none.',
      );
    }
    seen.add(name);
  }
}
