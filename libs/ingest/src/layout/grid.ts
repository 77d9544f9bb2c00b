import { cellsOf, type PlainLines } from '../cells/plain-lines.js';
import type { ReadRequest, Source } from '../formats/source.js';
import { checkLimit } from '../limits.js';
import { counted, quoted } from '../wording.js';
import { findFooter } from './footer.js';
import { readHead } from './head.js';
import { RowScreen } from './row-screen.js';
import { filledCells, firstText } from './row-shapes.js';
import type { Row } from './row-shapes.js';

/** Some consecutive rows of a file. */
export type Block = Row[] | PlainLines;
type Blocks = () => Iterable<Block> | AsyncIterable<Block>;

const HEAD_ROWS = 200;
const HEAD_ROWS_WITH_BLANKS = 10_000;
/** A wide table is judged by fewer rows, but never by less than a few. */
const HEAD_CELLS = 100_000;
const FEWEST_HEAD_ROWS = 8;
/** A footer can straddle the last two blocks. */
const HELD_BLOCKS = 2;

/** Finds the table in a sheet or a delimited file, which may have titles above it and notes below. */
export async function openGrid(
  blocks: Blocks,
  { readAs, expectedRows }: Pick<Source, 'readAs' | 'expectedRows'>,
  request: ReadRequest,
): Promise<Source> {
  const head = readHead(await firstRows(blocks, request), request);
  const source: Source = {
    names: head.names,
    readAs: { ...readAs, header: head.headerNumber },
    findings: head.findings,
    expectedRows,
    async *read(table) {
      const screen = new RowScreen(
        head,
        table,
        request.wanted !== undefined && readAs.format === 'delimited',
      );
      const { footer: givenFooter } = request.options;
      const held: Block[] = [];
      for await (const block of skipRows(blocks, head.skipped)) {
        held.push(givenFooter ? rowsOf(block) : block);
        if (held.length <= HELD_BLOCKS || (givenFooter && held.slice(1).flat().length < givenFooter))
          continue;
        const ready = held.shift() as Block;
        if (Array.isArray(ready)) for (const row of ready) screen.addRow(row);
        else screen.addLines(ready);
        yield table.rowCount;
      }

      const tail = held.flatMap(rowsOf);
      const end = tail.findLastIndex((row) => filledCells(row) > 0) + 1;
      const kept =
        givenFooter === undefined ? tail.length - findFooter(tail, head) : Math.max(end - givenFooter, 0);
      for (const row of tail.slice(0, kept)) screen.addRow(row);
      source.findings.push(...screen.findings);
      const notes = tail.slice(kept).filter((row) => filledCells(row) > 0);
      if (notes.length === 0) return;
      source.readAs.footer = end - kept;
      const message =
        `Left out below the table: ${counted(notes.length, 'row')} of totals or notes, ` +
        `from ${quoted(firstText(notes[0]))}. Pass footer=0 to keep every row.`;
      source.findings.push({ code: 'footer_rows', message });
    },
  };
  return source;
}

function rowsOf(block: Block): Row[] {
  if (Array.isArray(block)) return block;
  const lines = block.text.split('\n').slice(0, -1);
  return lines.map((line) => cellsOf(block, line));
}

async function firstRows(blocks: Blocks, { options, limits }: ReadRequest): Promise<Row[]> {
  const headerNumber = options.header ?? 0;
  const rows: Row[] = [];
  let [filled, cells] = [0, 0];
  for await (const block of blocks()) {
    for (const row of rowsOf(block)) {
      checkLimit(limits, 'columns', row.length);
      rows.push(row);
      if (rows.length > headerNumber + HEAD_ROWS_WITH_BLANKS) return rows;
      if (rows.length <= headerNumber || filledCells(row) === 0) continue;
      cells += row.length;
      if (++filled === HEAD_ROWS || (cells > HEAD_CELLS && filled >= FEWEST_HEAD_ROWS)) return rows;
    }
  }
  return rows;
}

async function* skipRows(blocks: Blocks, count: number): AsyncGenerator<Block> {
  for await (const block of blocks()) {
    if (count <= 0) {
      yield block;
      continue;
    }
    const rows = rowsOf(block);
    yield rows.slice(count);
    count -= rows.length;
  }
}
