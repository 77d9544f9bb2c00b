// Runs inside an exported module: scripts/build-row-reader.mjs bundles it, with the service's own readers.
import { levelCodes } from '../../model/inputs.js';
import { matchLevel } from '../../model/match-level.js';
import type { Input } from '../../model/model.js';
import { dateFromNumber } from '../../table/reading/dates.js';
import { doubtfulMark, parseNumber } from '../../table/reading/numbers.js';
import { missingNumbersOf, orStray, readWord, STRAY } from '../../table/reading/read-word.js';
import { cleanWord } from '../../table/reading/words.js';

type Value = string | number | boolean | Date;
type Row = Readonly<Record<string, Value | null | undefined>>;

const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;

/** It fills `numbers` with a row's inputs as the service reads them, and throws where that refuses. */
export function rowReader(inputs: readonly Input[]): (row: Row, numbers: Float64Array) => void {
  const columns = inputs.map((input) => new ColumnReader(input));
  return (row, numbers) => {
    for (let index = 0; index < columns.length; index++) numbers[index] = columns[index].read(row);
  };
}

const wordOf = (value: Value): string =>
  cleanWord(value instanceof Date ? value.toISOString() : String(value));

class ColumnReader {
  private readonly missingNumbers: Set<number>;
  private readonly codes?: ReadonlyMap<unknown, number>;
  private readonly name: string;
  /** A finite number needs no reading. */
  private readonly isPlain: boolean;

  constructor(private readonly input: Input) {
    this.name = input.name;
    this.missingNumbers = missingNumbersOf(input.spelling ?? {});
    this.codes = input.levels && levelCodes(input.levels);
    this.isPlain = input.type === 'number' && this.missingNumbers.size === 0;
  }

  read(row: Row): number {
    const value = row[this.name];
    if (this.isPlain && Number.isFinite(value)) return value as number;
    if (typeof value !== 'number' && typeof value !== 'string' && !Object.hasOwn(row, this.name))
      throw new TypeError(`The model needs the column "${this.name}". Give null where it is unknown.`);
    if (value === null || value === undefined) return NaN;
    return this.codes ? (this.codes.get(value) ?? this.readCategory(wordOf(value))) : this.readValue(value);
  }

  private readCategory(word: string): number {
    const { levels = [], spelling = {} } = this.input;
    return spelling.missing?.includes(word) ? NaN : (matchLevel(word, levels, spelling) ?? NaN);
  }

  private readValue(value: Value): number {
    const read = typeof value === 'number' ? this.readNumber(value) : this.readText(wordOf(value));
    if (read !== STRAY) return Number.isFinite(read) && !this.missingNumbers.has(read) ? read : NaN;
    const expected =
      this.input.type === 'number' ? 'a number that can be read one way' : 'a date such as 2021-04-03';
    throw new TypeError(
      `The row has "${wordOf(value)}" in column "${this.name}", where the model needs ${expected}.`,
    );
  }

  private readNumber(value: number): number {
    if (!Number.isFinite(value) || this.missingNumbers.has(value)) return NaN;
    return this.input.type === 'datetime' ? orStray(dateFromNumber(value)) : value;
  }

  private readText(word: string): number {
    const { type, spelling = {} } = this.input;
    if (type === 'datetime')
      return PLAIN_NUMBER.test(word) ? this.readNumber(Number(word)) : readWord(word, type, spelling);
    const value = readWord(word, 'number', spelling);
    const readings = parseNumber(word, spelling.unit);
    const mark = readings && doubtfulMark(readings);
    return mark && mark !== (spelling.decimal ?? '.') && !spelling.grouped && !Number.isNaN(value)
      ? STRAY
      : value;
  }
}
