import { narrow } from './words.js';

export type DecimalMark = '.' | ',';

/** A word's value under each decimal mark, or NaN. 1,234 has two values; 12,5 has one; 12 has one twice. */
export type NumberReadings = Record<DecimalMark, number>;

const INFINITY = /^([+-]?)(inf|infinity|∞)$/i;
const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc})`;
const DRESSED_NUMBER = new RegExp(
  String.raw`^([+-]?) ?(?:${CURRENCY} ?)?([+-]?)([\d.,][\d.,' ]*?(?:[eE][+-]?\d+)?)(-?)(?: ?(?:%|${CURRENCY}))?$`,
  'u',
);
/** Rules out dates and times at a glance. */
const NEVER_IN_A_NUMBER = /\d[-/:]\d/;
const LONGEST_NUMBER = 400;

/** Groups of three, or of two and then three as in India. */
const digitsWith = (mark: string, groupMark: string): RegExp =>
  new RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}(?:[${groupMark}' ]\d{3})+|[1-9]\d?(?:[${groupMark}]\d\d)+[${groupMark}]\d{3})` +
      String.raw`(?:[${mark}](\d*))?([eE].+)?$`,
  );
const DIGITS = { '.': digitsWith('.', ','), ',': digitsWith(',', '.') };

/** Reads signs, brackets for negatives, currencies, percent signs (45% is 45) and grouped digits. */
export function parseNumber(word: string, unit?: string): NumberReadings | undefined {
  if (word.length > LONGEST_NUMBER || NEVER_IN_A_NUMBER.test(word)) return undefined;
  const bare = unit && word.endsWith(unit) ? word.slice(0, -unit.length).trimEnd() : word;
  const text = /[^ -~]/.test(bare) ? narrow(bare).replace(/[−–]/g, '-').replace(/’/g, "'") : bare;
  const infinity = INFINITY.exec(text);
  if (infinity) return { '.': Number(`${infinity[1]}Infinity`), ',': Number(`${infinity[1]}Infinity`) };

  const bracketed = text.startsWith('(') && text.endsWith(')');
  const parts = DRESSED_NUMBER.exec(bracketed ? `-${text.slice(1, -1)}` : text);
  if (!parts) return undefined;
  const [, before, after, digits, trailing] = parts;
  const sign = before + after + trailing;
  const readings = { '.': readDigits(sign, digits, '.'), ',': readDigits(sign, digits, ',') };
  return Number.isNaN(readings['.']) && Number.isNaN(readings[',']) ? undefined : readings;
}

function readDigits(sign: string, digits: string, mark: DecimalMark): number {
  const parts = DIGITS[mark].exec(digits);
  if (!parts) return NaN;
  const [, whole, fraction = '', exponent = ''] = parts;
  return Number(`${sign}${whole.length > 3 ? whole.replace(/\D/g, '') : whole}.${fraction}${exponent}`);
}

/** The one mark under which the word is a number, if there is only one. */
export function evidentMark(readings: NumberReadings): DecimalMark | undefined {
  if (Number.isNaN(readings[','])) return '.';
  return Number.isNaN(readings['.']) ? ',' : undefined;
}

/** The mark in a number such as 1,234, which is another number under each. */
export function doubtfulMark(readings: NumberReadings): DecimalMark | undefined {
  if (evidentMark(readings) || readings['.'] === readings[',']) return undefined;
  return Math.abs(readings['.']) < Math.abs(readings[',']) ? '.' : ',';
}

/** Digits that a number would not give back: a leading zero, or more of them than a double holds. */
export function isCode(word: string): boolean {
  if (/^0\d+$/.test(word)) return true;
  const value = /^-?\d{16,}$/.test(word) ? Number(word) : 0;
  return Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** The "kg" of "12 kg" or "12kg", but not the letter of a code such as "12A". */
export function unitOf(word: string): string | undefined {
  return /\d(?: (?=[\p{L}°])|(?=\p{Ll}{2}|°))([\p{L}°][\p{L}/²³]{0,9})$/u.exec(word)?.[1];
}
