import Papa from 'papaparse';
import type { ReadOptions } from '../options.js';
import { parseNumber } from '#engine/table/reading/numbers.js';

export interface Dialect {
  /** A space stands for any run of spaces. */
  readonly delimiter: string;
  /** NUL for none. */
  readonly quote: string;
  /** Quoted cells have spaces before them, as in `1, "a, b"`. */
  readonly paddedQuotes: boolean;
}

/** Commas come last because they also occur in numbers and names, in every row. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 200;
/** Excel's own way to name the delimiter. */
const DELIMITER_LINE = /^"?sep=(.)"?\n/;

export function findDialect(sample: string, options: ReadOptions): Dialect {
  const quote = options.quote === 'none' ? '\0' : (options.quote ?? '"');
  const rowsBy = (delimiter: string): string[][] => {
    const config = {
      delimiter,
      quoteChar: quote,
      newline: '\n',
      preview: SAMPLE_ROWS,
      comments: '# ',
    } as const;
    const rows = Papa.parse<string[]>(tidy(sample, { delimiter, quote, paddedQuotes: true }), config).data;
    return rows.filter((row) => row.length > 1 || row[0].trim() !== '');
  };
  const delimiter = options.delimiter ?? DELIMITER_LINE.exec(sample)?.[1] ?? findDelimiter(rowsBy);
  const cells = Papa.parse<string[]>(sample, {
    delimiter,
    quoteChar: quote,
    preview: SAMPLE_ROWS,
  }).data.flat();
  const paddedQuotes = cells.some((cell) => cell.startsWith(' ') && cell.trimStart().startsWith(quote));
  return { delimiter, quote, paddedQuotes };
}

/** The one that gives most rows the same number of cells. A file where none does has a single column. */
function findDelimiter(rowsBy: (delimiter: string) => string[][]): string {
  const shares = DELIMITERS.map((delimiter) => shareOfUsualWidth(rowsBy(delimiter)));
  const best = Math.max(...shares);
  if (best > 0) return DELIMITERS[shares.indexOf(best)];
  const spaced = rowsBy(' ');
  const cells = spaced.slice(-2).flat();
  const mostlyNumbers = cells.filter((cell) => parseNumber(cell)).length * 2 >= cells.length;
  return mostlyNumbers && shareOfUsualWidth(spaced) > 0.9 ? ' ' : ',';
}

function shareOfUsualWidth(rows: readonly string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const split = rows.filter((row) => row.length > 1).length;
  // Rows may differ in length, and titles and notes have no delimiter; but most rows must have one.
  return split * 3 > rows.length ? Math.max(...counts.values()) / rows.length : 0;
}

/** Removes the padding that would hide a delimiter or a quote from the parser. */
export function tidy(lines: string, { delimiter, quote, paddedQuotes }: Dialect): string {
  if (delimiter === ' ') return lines.replace(/ {2,}/g, ' ').replace(/^ | $/gm, '');
  if (!paddedQuotes) return lines;
  return lines.replace(new RegExp(`(${literal(delimiter)}|^) +(?=${literal(quote)})`, 'gm'), '$1');
}

/** A pattern that matches exactly this text. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|-]/g, '\\$&');
}
