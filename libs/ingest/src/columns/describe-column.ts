import { profileColumn } from '#engine/table/profile.js';
import type { ColumnProfile } from '#engine/table/profile.js';
import { holdsNumbers } from '#engine/table/table.js';
import type { Column } from '#engine/table/table.js';
import type { Tallier } from '#engine/table/tally.js';
import { NUMBERED, UNNAMED } from '../layout/names.js';

const ID_NAME = [
  /(^|[\s_.-])(id|uid|idx|index|key|no|nr)\.?$|^id[\s_.-]/i,
  /\p{Ll}I[dD]$/u,
  /^(#|(row|record|serial|sample|case|obs)[\s_.-]?(id|names?|num|number)?)$/i,
  // What pandas and R call an index that they have written and read again.
  /^(Unnamed: \d+(\.\d+)?|__index_level_\d+__|\.\.\.\d+)$/,
  UNNAMED,
];
/** Among fewer rows, real categories may differ in each one too. */
const FEWEST_NAMED_ROWS = 10;

export function describeColumn(column: Column, rowCount: number, tallier?: Tallier): ColumnProfile {
  const profile = profileColumn(column, tallier);
  return { ...profile, identifier: isIdentifier(column, profile, rowCount) };
}

/** Whether a column only tells its rows apart. A model would learn their order from it, or nothing. */
function isIdentifier(column: Column, profile: Omit<ColumnProfile, 'identifier'>, rowCount: number): boolean {
  const { name, distinct, missing, whole } = profile;
  if (distinct < 2 || distinct !== rowCount - missing || missing > distinct) return false;
  const isNamedSo = ID_NAME.some((pattern) => pattern.test(name));
  if (!holdsNumbers(column)) return isNamedSo || distinct >= FEWEST_NAMED_ROWS;
  if (column.type !== 'number' || !whole) return false;
  const { values } = column;
  // R calls an unnamed first column X.
  const isNameless = NUMBERED.test(name) || name === 'X';
  return (
    isNamedSo || (isNameless && values[0] <= 1 && values.every((value, row) => value === values[0] + row))
  );
}
