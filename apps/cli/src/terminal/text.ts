import { styleText } from 'node:util';

/** Users' text with its control characters spelled out, so that a column's name cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function heading(text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText('bold', text) : text;
}

/** Aligned lines. Users' text belongs in the last column, since its width on screen is not its length. */
export function tableLines(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

export function bar(share: number, width: number): string {
  const filled = Math.round(width * Math.min(Math.max(share, 0), 1));
  return '█'.repeat(filled) + '░'.repeat(width - filled);
}

export function findingText({ column, message }: { column?: string; message: string }): string {
  return printable(
    column === undefined || message.includes(`"${column}"`) ? message : `${column}: ${message}`,
  );
}

/** Tells the user what is happening, apart from the results. */
export function note(text: string): void {
  console.error(printable(text));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}
