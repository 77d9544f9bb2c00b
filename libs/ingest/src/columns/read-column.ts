import type { Finding } from '#engine/table/finding.js';
import { InputError } from '#engine/table/input-error.js';
import type { Column, ColumnType } from '#engine/table/table.js';
import type { RawColumn } from '../cells/raw-column.js';
import { cleanWord } from '#engine/table/reading/words.js';
import { counted, quoted } from '../wording.js';
import { decideDateSpelling, decideNumberSpelling } from './decide-spelling.js';
import type { Habits } from './decide-spelling.js';
import { holdsCodes } from './decide-type.js';
import { mayBeDates } from './may-be-dates.js';
import { readCategories } from './read-categories.js';
import { infinityFinding, readValues } from './read-values.js';
import type { Misfits } from './read-values.js';
import type { Survey } from './survey.js';

export interface TypedColumn {
  readonly raw: RawColumn;
  readonly survey: Survey;
  readonly type: Exclude<ColumnType, 'text'>;
  /** The type comes from an option. */
  readonly isForced: boolean;
  readonly keepCase: boolean;
}

interface ColumnRead {
  readonly column: Column;
  readonly findings: Finding[];
}

const SHOWN_STRAYS = 5;
const LONGEST_REMEMBERED_STRAY = 200;
const VALUE_NOUNS = { number: 'number', datetime: 'date' };

export function readColumn(typed: TypedColumn, rowCount: number, habits: Habits): ColumnRead {
  const { raw, survey, type, isForced } = typed;
  const { name } = raw;
  const missing = habits.options.missing?.map(cleanWord);
  if (type === 'category') {
    const read = readCategories(raw, rowCount, { missing, keepCase: typed.keepCase || undefined }, isForced);
    const reason = isForced ? undefined : whyNotValues(survey, name);
    return reason ? { ...read, findings: [{ ...reason, column: name }, ...read.findings] } : read;
  }

  const { spelling, doubt } = (type === 'number' ? decideNumberSpelling : decideDateSpelling)(survey, habits);
  const { values, strays, infinities } = readValues(raw, rowCount, type, { ...spelling, missing });
  if (
    strays &&
    strays.count * 2 > survey.present &&
    (type === 'datetime' || strays.count === survey.present)
  ) {
    const hint = type === 'datetime' ? 'Check dateFormat, or pass' : 'Pass';
    throw new InputError(
      `${describeStrays(strays, type)} in column ${quoted(name)}. ${hint} categorical=${name}`,
    );
  }

  const findings: Finding[] = doubt ? [{ ...doubt, column: name }] : [];
  if (spelling.unit) {
    const message = `Every value ends in ${quoted(spelling.unit)}, so they were read as numbers. If they are labels, pass categorical=${name}`;
    findings.push({ code: 'unit_dropped', message, column: name });
  }
  if (type === 'number' && !isForced && mayBeDates(name, values)) {
    const message = `The name and the numbers suggest dates. To use their months and weekdays, pass datetime=${name}`;
    findings.push({ code: 'possible_dates', message, column: name });
  }
  if (strays) {
    const message = `${describeStrays(strays, type)}, counted as missing. Correct the file, or pass categorical=${name}`;
    findings.push({ code: 'stray_value', message, column: name });
  }
  if (infinities) findings.push(infinityFinding(name, infinities));
  // A model has to read the file that it was trained on.
  const strayWords = [...(strays?.texts ?? [])].filter((text) => text.length <= LONGEST_REMEMBERED_STRAY);
  const remembered = strays ? [...(missing ?? []), ...strayWords] : missing;
  return { column: { name, type, values, spelling: { ...spelling, missing: remembered } }, findings };
}

function describeStrays({ count, firstRow, texts }: Misfits, type: keyof typeof VALUE_NOUNS): string {
  const [first, ...others] = [...texts].slice(0, SHOWN_STRAYS).map(quoted);
  const examples = [`${first} in data row ${firstRow + 1}`, ...others].join(', ');
  return `${counted(count, 'cell')} with no ${VALUE_NOUNS[type]} (${examples})`;
}

/** Says why a column that is mostly numbers or dates was not read as such. */
function whyNotValues(survey: Survey, name: string): Omit<Finding, 'column'> | undefined {
  const { present, numbers, dates, otherWords, code = '' } = survey;
  if (numbers * 2 > present && holdsCodes(survey)) {
    const message = `As numbers, codes such as ${quoted(code)} would lose digits, so they are categories. For numbers, pass numeric=${name}`;
    return { code: 'digits_kept', message };
  }
  const [type, option] = numbers * 2 >= present ? ['numbers', 'numeric'] : ['dates', 'datetime'];
  if (present === 0 || Math.max(numbers, ...Object.values(dates)) * 2 < present) return undefined;
  const others = otherWords.length > 0 ? `, such as ${quoted(otherWords[0])},` : '';
  const message = `Many cells are ${type}, but too many others${others} are not, so all are categories. To count the others as missing, pass ${option}=${name}`;
  return { code: 'mixed_values', message };
}
