import { EMPTY } from '#engine/kernels/assembly/cells/kinds.js';
import type { ColumnType } from '#engine/table/table.js';
import type { RawColumn } from '../cells/raw-column.js';
import type { Survey } from './survey.js';

/** Up to this share of the cells may be typing errors, or remarks in place of a value. */
const STRAY_SHARE = 0.05;
/** A column with this few different cells is a scale, and a word such as "3+" is one of its steps. */
const SCALE_STEPS = 12;
const STRAY_SHARE_ON_A_SCALE = 0.001;
/** One slip is forgiven among this many values, whatever its share. */
const VALUES_PER_SLIP = 9;

/** Words are text, not categories, when there are this many and they hardly repeat. */
const FEWEST_TEXTS = 100;

/** A column is what all but a few of its cells are. One without any value counts as numbers. */
export function decideType(survey: Survey, raw: RawColumn, rowCount: number): Exclude<ColumnType, 'text'> {
  const holds = (values: number): boolean => {
    const strays = survey.present - values;
    if (strays === 0 || (strays === 1 && values >= VALUES_PER_SLIP)) return true;
    if (strays >= values) return false;
    if (isScale(raw, rowCount)) return strays <= STRAY_SHARE_ON_A_SCALE * survey.present;
    // One word again and again, such as "unknown", stands for missing.
    return strays <= STRAY_SHARE * survey.present || (survey.otherWords.length === 1 && strays > 2);
  };
  if (holds(survey.numbers)) return holdsCodes(survey) ? 'category' : 'number';
  return holds(Math.max(...Object.values(survey.dates))) ? 'datetime' : 'category';
}

/** 01569 is a postcode among whole numbers, but only padded among decimals. */
export function holdsCodes({ code, evident }: Survey): boolean {
  return code !== undefined && evident['.'] + evident[','] === 0;
}

export function decideWordType(distinct: number, present: number): 'category' | 'text' {
  return distinct > FEWEST_TEXTS && distinct * 2 > present ? 'text' : 'category';
}

function isScale(raw: RawColumn, rowCount: number): boolean {
  const seen = new Set<string>();
  for (let row = 0; row < rowCount && seen.size <= SCALE_STEPS; row++) {
    if (raw.kinds[row] !== EMPTY) seen.add(raw.text(row));
  }
  // A short column has few different cells too, but they do not repeat.
  return seen.size <= SCALE_STEPS && seen.size * 2 <= rowCount;
}
