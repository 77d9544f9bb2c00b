import { InputError } from '../input-error.js';
import type { DateOrder } from '../table.js';

export const DATE_ORDERS: readonly DateOrder[] = ['dmy', 'mdy', 'ymd'];

/** Seconds since the epoch, or, for a date such as 03/04/21, those in each order (NaN if impossible). */
export type DateReadings = number | Record<DateOrder, number>;

const DAY_SECONDS = 86_400;
/** After these, the calendar repeats. */
const [CYCLE_YEARS, CYCLE_DAYS] = [400, 146_097];
const ZERO_CHAR = 48;
const LONGEST_DATE = 64;
/** Two-digit years from here on are in the 1900s, as in POSIX. */
const PIVOT_YEAR = 69;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const ISO_TIME = /^\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?(?:Z|\+00:00)?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const TIME =
  /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$|^(\d{4})年(\d\d?)月(\d\d?)日$/;
const YEAR_AND_MONTH = /^((?:19|20)\d\d)-(\d\d)$/;
/** With points or dashes, a short year needs padded fields: 1.2.10 is a version. */
const ANY_ORDER = /^(?=..?\/|\d\d?[-.].*\d{4}$|.{8}$)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const NAMED_MONTH = [
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>[a-z]{3,9})\.?,?[-/ ]?(?<year>\d{4}|\d\d)$/i,
  /^(?<month>[a-z]{3,9})\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<year>\d{4}|\d\d)$/i,
  /^(?<year>\d{4})[-/ ](?<month>[a-z]{3,9})[-/ ](?<day>\d\d?)$/i,
  /^(?<month>[a-z]{3,9})\.?[- ](?<year>\d{4})$/i,
];

/** A time without an offset is taken as UTC, so that no machine's time zone changes it. */
export function parseDate(word: string): DateReadings | undefined {
  if (word.length > LONGEST_DATE || !/\d\d/.test(word)) return undefined;
  const time = TIME.exec(word);
  const seconds = time ? timeOfDay(time) : 0;
  const day = (time ? word.slice(0, time.index) : word).replace(WEEKDAY, '');

  const fields = ANY_ORDER.exec(day);
  if (!fields) {
    const date = evidentDay(day) + seconds;
    return Number.isNaN(date) ? undefined : date;
  }
  const [, first, , second, third] = fields;
  const readings = {
    dmy: midnight(third, +second, +first) + seconds,
    mdy: midnight(third, +first, +second) + seconds,
    ymd: first.length === 2 && third.length === 2 ? midnight(first, +second, +third) + seconds : NaN,
  };
  return DATE_ORDERS.every((order) => Number.isNaN(readings[order])) ? undefined : readings;
}

/** What `parseDate` gives for the commonest timestamps, several times faster. Undefined for other words. */
export function isoSeconds(word: string): number | undefined {
  if (!ISO_TIME.test(word)) return undefined;
  const pair = (at: number): number => 10 * word.charCodeAt(at) + word.charCodeAt(at + 1) - 11 * ZERO_CHAR;
  const seconds = word[19] === '.' ? parseFloat(word.slice(17)) : pair(17);
  const day = dayStart(100 * pair(0) + pair(2), pair(5), pair(8));
  return Number.isNaN(day) ? undefined : day + ((pair(11) * 60 + pair(14)) * 60 + seconds);
}

function evidentDay(text: string): number {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return midnight(iso[1] ?? iso[5], +(iso[3] ?? iso[6]), +(iso[4] ?? iso[7]));
  const month = YEAR_AND_MONTH.exec(text);
  if (month) return midnight(month[1], +month[2], 1);
  for (const pattern of NAMED_MONTH) {
    const fields = pattern.exec(text)?.groups;
    if (!fields) continue;
    const index = MONTHS.findIndex((name) => name.startsWith(fields.month.toLowerCase()));
    return midnight(fields.year, index + 1, +(fields.day ?? 1));
  }
  return NaN;
}

function midnight(year: string, month: number, day: number): number {
  const century = year.length > 2 ? 0 : +year < PIVOT_YEAR ? 2000 : 1900;
  return dayStart(century + +year, month, day);
}

/** NaN for a day that no calendar has. */
function dayStart(year: number, month: number, day: number): number {
  // Date.UTC takes years below 100 for the 1900s, so this counts one cycle later.
  const start = Date.UTC(year + CYCLE_YEARS, month - 1, day);
  const exists =
    month >= 1 && month <= 12 && day >= 1 && (day <= 28 || start < Date.UTC(year + CYCLE_YEARS, month));
  return exists ? start / 1000 - CYCLE_DAYS * DAY_SECONDS : NaN;
}

function timeOfDay([, hour, minute, second = '0', half, sign, zoneHour, zoneMinute = '0']: string[]): number {
  const hours = half ? (+hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hour;
  const seconds = +second.replace(',', '.');
  if (+hour > (half ? 12 : 24) || +minute > 59 || seconds >= 61) return NaN;
  const offset = sign ? Number(`${sign}1`) * (+zoneHour * 60 + +zoneMinute) : 0;
  return (hours * 60 + +minute - offset) * 60 + seconds;
}

const SPREADSHEET_DAYS_TO_1970 = 25_569;
/** The start of the year 10000. */
const LAST_SECOND = 253_402_300_800;

/** A number in a column of dates. Its size tells a year from 20210403, a spreadsheet's day or epoch time. */
export function dateFromNumber(value: number): number {
  const digits = String(value);
  if (/^[12]\d{3}$/.test(digits)) return midnight(digits, 1, 1);
  if (value >= 1e4 && value < 8e4) return Math.round((value - SPREADSHEET_DAYS_TO_1970) * DAY_SECONDS);
  const compact = /^([12]\d{3})(\d\d)(\d\d)$/.exec(digits);
  const day = compact ? midnight(compact[1], +compact[2], +compact[3]) : NaN;
  if (!Number.isNaN(day)) return day;
  const seconds = Math.abs(value) < 1e11 ? value : value / 1000;
  return Math.abs(seconds) < LAST_SECOND ? seconds : NaN;
}

export function dateOrderOf(format: string): DateOrder {
  const letters = format
    .toLowerCase()
    .replace(/%b/g, 'm')
    .replace(/[^dmy]/g, '');
  const order = [...new Set(letters)].join('');
  const known = DATE_ORDERS.find((candidate) => candidate === order);
  if (known) return known;
  throw new InputError(
    'dateFormat must show the order of day, month and year: dmy, mdy or ymd.',
    '/dateFormat',
  );
}

export function formatDate(seconds: number): string {
  return new Date(Math.round(seconds * 1000)).toISOString().replace('.000Z', 'Z');
}
