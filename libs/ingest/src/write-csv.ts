export type CsvCell = string | number | boolean | null | undefined;

/** What a spreadsheet would run as a formula. A signed number is safe as it is. */
const FORMULA = /^(?![+-][\d.,]+(e[+-]?\d+)?%?$)[=+\-@\t\r]/i;

function csvCell(cell: CsvCell): string {
  // `String` gives the same digits, but caches them, which keeps the collector busy on large files.
  if (Number.isFinite(cell)) return JSON.stringify(cell);
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line of CSV, in which text stays text when a spreadsheet opens it. */
export function csvLine(cells: readonly CsvCell[]): string {
  let line = csvCell(cells[0]);
  for (let index = 1; index < cells.length; index++) line += `,${csvCell(cells[index])}`;
  return `${line}\r\n`;
}
