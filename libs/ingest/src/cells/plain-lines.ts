/** Whole lines of delimited text without quoting, each ending in a line feed. */
export interface PlainLines {
  readonly text: string;
  readonly delimiter: string;
  /** The delimiters inside cells have been replaced by MASK. */
  readonly masked: boolean;
}

/** ASCII's unit separator. */
const MASK = '\x1f';

/**
 * Takes the quotes off whole lines, so that they can be cut at every delimiter. Undefined if they need a
 * full parser: for a line break inside a cell, or a quote that does not stand at a cell's edge.
 */
export function toPlainLines(text: string, delimiter: string, quote: string): PlainLines | undefined {
  if (delimiter.length > 1) return undefined;
  if (!text.includes(quote)) return { text, delimiter, masked: false };
  // Odd parts lie between quotes.
  const parts = text.split(quote);
  if (parts.length % 2 === 0 || text.includes(MASK)) return undefined;
  const isEdge = (character = '\n'): boolean => character === delimiter || character === '\n';
  for (let index = 1; index < parts.length; index += 2) {
    const [before, inside, after] = [parts[index - 1], parts[index], parts[index + 1]];
    if (!isEdge(before.at(-1)) || !isEdge(after.at(0)) || inside.includes('\n')) return undefined;
    parts[index] = mask(inside, delimiter) + (after === '' ? quote : '');
  }
  return { text: parts.join(''), delimiter, masked: true };
}

export function mask(cell: string, delimiter: string): string {
  return cell.includes(delimiter) ? cell.replaceAll(delimiter, MASK) : cell;
}

/** A cell as it was written, from its part of the lines' text. */
export function unmask({ masked, delimiter }: PlainLines, cell: string): string {
  return masked && cell.includes(MASK) ? cell.replaceAll(MASK, delimiter) : cell;
}

export function cellsOf(lines: PlainLines, line: string): string[] {
  return line.split(lines.delimiter).map((cell) => unmask(lines, cell));
}
