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
import { formatDate } from '../values/dates.js';
import { cleanWord } from '../values/words.js';
import { cellText, Instant } from './cell.js';
import type { Cell } from './cell.js';

/** The most entries that a Map can hold. */
const MAX_WORDS = 2 ** 24 - 1;
const NINE_CHAR = 57;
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
 * A column's cells before its type is known: plain numbers as numbers, and all else as words that are
 * stored once each. Nothing is lost, so the whole column can decide its type after a single pass.
 */
export class RawColumn {
  /** [capacity]. A number, a date's seconds, or an index into `words`; meaningless for EMPTY. */
  values: Float64Array = NO_VALUES;
  /** [capacity]. See kinds.ts. */
  kinds: Uint8Array = NO_KINDS;
  /** Cleaned. */
  readonly words: string[] = [];
  readonly written?: string[];
  /** Whether a number may be stored straight from a line, without its text. */
  readonly scansLines: boolean;
  private readonly asWords: boolean;
  private wordIndexes?: Map<string, number>;

  constructor(
    readonly name: string,
    private readonly limits: Limits,
    { asWords = false, keepWritten = false }: RawColumnOptions = {},
  ) {
    this.asWords = asWords;
    this.written = keepWritten ? [] : undefined;
    this.scansLines = !asWords && !keepWritten;
  }

  moveTo(values: Float64Array, kinds: Uint8Array): void {
    values.set(this.values);
    kinds.set(this.kinds);
    [this.values, this.kinds] = [values, kinds];
  }

  forgetWords(): void {
    this.words.length = 0;
    this.wordIndexes = undefined;
  }

  set(row: number, cell: Cell): void {
    if (typeof cell === 'string') return this.setText(row, cell);
    if (this.asWords) return this.setText(row, typedText(cell));
    if (typeof cell === 'number' && Number.isFinite(cell)) this.store(row, NUMBER, cell + 0);
    else if (cell instanceof Instant) this.store(row, DATE, cell.seconds);
    else return this.setText(row, typedText(cell));
    if (this.written) this.written[row] = cellText(cell);
  }

  setText(row: number, text: string): void {
    if (this.written) this.written[row] = text;
    const trimmed = text.trim();
    if (trimmed === '') this.kinds[row] = EMPTY;
    else if (this.asWords || !this.setNumber(row, trimmed)) this.setWord(row, trimmed);
  }

  setWord(row: number, text: string): void {
    const index = this.wordIndexes?.get(text) ?? this.addWord(text);
    this.store(row, this.words[index] === '' ? EMPTY : WORD, index);
  }

  /** The cell as it was spelled, without padding. */
  text(row: number): string {
    const [kind, value] = [this.kinds[row], this.values[row]];
    if (kind === EMPTY) return '';
    if (kind === WORD) return this.words[value];
    if (kind === DATE) return formatDate(value);
    if (kind === NUMBER) return String(value);
    const digits = value.toFixed(kind < POINT ? 3 : kind % POINT);
    return kind === DOUBTFUL_COMMA || kind >= COMMA ? digits.replace('.', ',') : digits;
  }

  private store(row: number, kind: number, value: number): void {
    this.kinds[row] = kind;
    this.values[row] = value;
  }

  /** False if the text is no plain number. */
  private setNumber(row: number, text: string): boolean {
    if (text.charCodeAt(0) > NINE_CHAR || scanner.scan(text) > 1 || scanner.kinds[0] < NUMBER) return false;
    const value = Number.isNaN(scanner.values[0]) ? Number(text.replace(',', '.')) + 0 : scanner.values[0];
    this.store(row, scanner.kinds[0], value);
    return Number.isFinite(value);
  }

  private addWord(text: string): number {
    checkLimit(this.limits, 'cellLength', text.length);
    const word = cleanWord(text);
    this.wordIndexes ??= new Map();
    const known = word === text ? undefined : this.wordIndexes.get(word);
    if (known !== undefined) return known;
    if (this.words.length === MAX_WORDS) {
      throw new TooLargeError(
        `Column "${this.name}" has more than ${MAX_WORDS} different words. Leave it out.`,
      );
    }
    this.wordIndexes.set(word, this.words.length);
    return this.words.push(word) - 1;
  }
}

/** Typed formats write a missing number as NaN. */
function typedText(cell: Cell): string {
  return Number.isNaN(cell) ? '' : cellText(cell);
}
