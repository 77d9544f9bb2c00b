import {
  COMMA,
  DATE,
  DOUBTFUL_COMMA,
  EMPTY,
  NUMBER,
  POINT,
  WORD,
} from '#engine/kernels/assembly/cells/kinds.js';
import { CellScanner } from '#engine/kernels/cell-scanner.js';
import { TooLargeError } from '#engine/table/input-error.js';
import { checkLimit } from '../limits.js';
import type { Limits } from '../limits.js';
import { type DateShape, shapeOf, TYPED_DATES } from './date-shape.js';
import { cleanWord } from '#engine/table/reading/words.js';
import { cellText, Instant } from './cell.js';
import type { Cell } from './cell.js';
import { WordList } from './word-list.js';

/** The most entries of a Map, in which a model looks its categories up. */
const MAX_WORDS = 2 ** 24 - 1;
const [MINUS_CHAR, NINE_CHAR] = [45, 57];
const LONGEST_COPIED_SLICE = 12;
const scanner = new CellScanner();
const NO_VALUES = new Float64Array(0);
const NO_KINDS = new Uint8Array(0);

export interface RawColumnOptions {
  /** The column is known to hold categories, so digits are words too. */
  readonly asWords?: boolean;
  /** Also keep each cell exactly as it was written. */
  readonly keepWritten?: boolean;
}

/**
 * A column's cells before its type is known: plain numbers and timestamps as numbers, and all else as
 * words that are stored once each. Nothing is lost, so the whole column can decide its type after a single pass.
 */
export class RawColumn {
  /** [capacity]. A number, a date's seconds, or an index into `words`; meaningless for EMPTY. */
  values: Float64Array = NO_VALUES;
  /** [capacity]. See kinds.ts. */
  kinds: Uint8Array = NO_KINDS;
  readonly written?: string[];
  /** Whether a number may be stored straight from a line, without its text. */
  readonly scansLines: boolean;
  private readonly asWords: boolean;
  private readonly wordList = new WordList();
  /** That of the first date. Dates of any other shape are words. */
  private dateShape?: DateShape;

  constructor(
    readonly name: string,
    private readonly limits: Limits,
    { asWords = false, keepWritten = false }: RawColumnOptions = {},
  ) {
    this.asWords = asWords;
    this.written = keepWritten ? [] : undefined;
    this.scansLines = !asWords && !keepWritten;
  }

  /** Cleaned. */
  get words(): readonly string[] {
    return this.wordList.words;
  }

  moveTo(values: Float64Array, kinds: Uint8Array): void {
    values.set(this.values);
    kinds.set(this.kinds);
    [this.values, this.kinds] = [values, kinds];
  }

  forgetWords(): void {
    this.wordList.clear();
  }

  set(row: number, cell: Cell): void {
    if (typeof cell === 'string') return this.setText(row, cell);
    if (this.asWords) return this.setText(row, typedText(cell));
    if (typeof cell === 'number' && Number.isFinite(cell)) this.store(row, NUMBER, cell + 0);
    else if (cell instanceof Instant && (this.dateShape ??= TYPED_DATES) === TYPED_DATES)
      this.store(row, DATE, cell.seconds);
    else return this.setText(row, typedText(cell));
    if (this.written) this.written[row] = cellText(cell);
  }

  setText(row: number, text: string): void {
    if (this.written) this.written[row] = text;
    const trimmed = text.trim();
    if (trimmed === '') this.kinds[row] = EMPTY;
    else if (this.asWords || !this.setValue(row, trimmed)) this.setWord(row, trimmed);
  }

  setWord(row: number, text: string): void {
    const known = this.wordList.indexOf(text);
    if (known >= 0) this.store(row, WORD, known);
    else this.setNewWord(row, text);
  }

  /** The cell as it was spelled, without padding. */
  text(row: number): string {
    const [kind, value] = [this.kinds[row], this.values[row]];
    if (kind === EMPTY) return '';
    if (kind === WORD) return this.words[value];
    if (kind === DATE) return (this.dateShape as DateShape).spell(value);
    if (kind === NUMBER) return String(value);
    const digits = value.toFixed(kind < POINT ? 3 : kind % POINT);
    return kind === DOUBTFUL_COMMA || kind >= COMMA ? digits.replace('.', ',') : digits;
  }

  private store(row: number, kind: number, value: number): void {
    this.kinds[row] = kind;
    this.values[row] = value;
  }

  /** False if the text is neither a plain number nor a timestamp. */
  private setValue(row: number, text: string): boolean {
    const first = text.charCodeAt(0);
    if (first < MINUS_CHAR || first > NINE_CHAR) return false;
    const isDated = text.charCodeAt(4) === MINUS_CHAR && text.charCodeAt(7) === MINUS_CHAR;
    return isDated ? this.setTime(row, text) : this.setNumber(row, text);
  }

  private setTime(row: number, text: string): boolean {
    const seconds = (this.dateShape ??= shapeOf(text))?.read(text);
    if (seconds !== undefined) this.store(row, DATE, seconds);
    return seconds !== undefined;
  }

  private setNumber(row: number, text: string): boolean {
    if (scanner.scan(text) > 1 || scanner.kinds[0] < NUMBER) return false;
    const value = Number.isNaN(scanner.values[0]) ? Number(text.replace(',', '.')) + 0 : scanner.values[0];
    this.store(row, scanner.kinds[0], value);
    return Number.isFinite(value);
  }

  private setNewWord(row: number, text: string): void {
    checkLimit(this.limits, 'cellLength', text.length);
    const word = cleanWord(text);
    if (word === '') return this.store(row, EMPTY, NaN);
    const known = word === text ? -1 : this.wordList.indexOf(word);
    if (known < 0 && this.words.length === MAX_WORDS) {
      throw new TooLargeError(
        `Column "${this.name}" has more than ${MAX_WORDS} different words. Leave it out.`,
      );
    }
    this.store(row, WORD, known < 0 ? this.wordList.addMissed(ownCopy(word)) : known);
  }
}

/** V8 keeps a long slice as a view, which would hold its whole block of text in memory. */
function ownCopy(text: string): string {
  return text.length > LONGEST_COPIED_SLICE ? Buffer.from(text).toString() : text;
}

/** Typed formats write a missing number as NaN. */
function typedText(cell: Cell): string {
  return Number.isNaN(cell) ? '' : cellText(cell);
}
