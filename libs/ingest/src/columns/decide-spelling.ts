import type { Finding } from '#engine/table/finding.js';
import type { DateOrder, Spelling } from '#engine/table/table.js';
import type { ReadAs, ReadOptions } from '../options.js';
import { DATE_ORDERS, dateOrderOf, parseDate } from '#engine/table/reading/dates.js';
import type { DecimalMark } from '#engine/table/reading/numbers.js';
import { quoted } from '../wording.js';
import type { Survey } from './survey.js';

/** What the whole file suggests, for a column whose own cells do not settle it. */
export interface Habits {
  readonly options: ReadOptions;
  /** The one that every column with an opinion has. */
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** Spreadsheets write semicolons where the comma is the decimal mark, and there the day comes first. */
  readonly semicolons: boolean;
}

interface Decision {
  readonly spelling: Spelling;
  readonly doubt?: Omit<Finding, 'column'>;
}

const ORDER_NAMES = { dmy: 'day, month, year', mdy: 'month, day, year', ymd: 'year, month, day' };

export function findHabits(
  columns: readonly { type: string; survey: Survey }[],
  readAs: ReadAs,
  options: ReadOptions,
): Habits {
  const surveys = (type: string): Survey[] => columns.filter((c) => c.type === type).map((c) => c.survey);
  return {
    options,
    decimal: theOnly(surveys('number').map(evidentDecimal)),
    dateOrder: theOnly(surveys('datetime').map((survey) => theOnly(possibleOrders(survey)))),
    semicolons: readAs.delimiter === ';',
  };
}

function theOnly<Value>(values: readonly (Value | undefined)[]): Value | undefined {
  const different = new Set(values.filter((value) => value !== undefined));
  return different.size === 1 ? [...different][0] : undefined;
}

export function evidentDecimal({ evident }: Survey): DecimalMark | undefined {
  if (evident['.'] === evident[',']) return undefined;
  return evident['.'] > evident[','] ? '.' : ',';
}

export function otherMark(mark: DecimalMark): DecimalMark {
  return mark === '.' ? ',' : '.';
}

export function decideNumberSpelling(survey: Survey, habits: Habits): Decision {
  const { doubtful, evident, unit } = survey;
  const settled = habits.options.decimal ?? evidentDecimal(survey) ?? habits.decimal;
  const decimal = settled ?? (habits.semicolons && doubtful[','] > 0 ? ',' : '.');
  const spelling = { decimal, grouped: doubtful[otherMark(decimal)] > 0 || undefined, unit };

  const mark = doubtful[','] > 0 ? ',' : '.';
  const isUsual = mark === '.' && decimal === '.' && !habits.semicolons;
  const isSure = evident[otherMark(decimal)] === 0 && (isUsual || evident[decimal] > 0 || settled === mark);
  if (doubtful[mark] === 0 || habits.options.decimal || isSure) return { spelling };
  const message =
    `Numbers such as 1${mark}234 could be read two ways, and were read as ${mark === decimal ? '1.234' : '1234'}. ` +
    `If that is wrong, pass decimal=${otherMark(decimal)}`;
  return { spelling, doubt: { code: 'ambiguous_decimal', message } };
}

/** The orders under which most cells are dates; none if no cell depends on it. */
function possibleOrders({ dates, orderedDates }: Survey): DateOrder[] {
  const most = Math.max(...Object.values(dates));
  return orderedDates.length === 0 ? [] : DATE_ORDERS.filter((order) => dates[order] === most);
}

export function decideDateSpelling(survey: Survey, habits: Habits): Decision {
  const possible = possibleOrders(survey);
  const { dateFormat } = habits.options;
  if (dateFormat !== undefined && possible.length > 0)
    return { spelling: { dateOrder: dateOrderOf(dateFormat) } };
  const settled = possible.length < 2 ? possible[0] : possible.find((order) => order === habits.dateOrder);
  if (settled ?? possible.length === 0) return { spelling: { dateOrder: settled } };

  const isAmerican = survey.orderedDates[0].includes('/') && !habits.semicolons && possible.includes('mdy');
  const dateOrder = isAmerican ? 'mdy' : possible[0];
  const differs = (word: string): boolean => {
    const readings = parseDate(word) as Record<DateOrder, number>;
    return possible.some((order) => readings[order] !== readings[dateOrder]);
  };
  const others = possible.filter((order) => order !== dateOrder).map((order) => `dateFormat=${order}`);
  const message =
    `Dates such as ${quoted(survey.orderedDates.find(differs) ?? survey.orderedDates[0])} could be read in more ` +
    `than one order, and were read as ${ORDER_NAMES[dateOrder]}. If that is wrong, pass ${others.join(' or ')}.`;
  return { spelling: { dateOrder }, doubt: { code: 'ambiguous_date', message } };
}
