import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { read, refusal, times } from '../testing/files.js';

const TEXT = 'city,size\nZürich,1.5\nBesançon,20\n';
const CLEAN = { city: ['Zürich', 'Besançon'], size: [1.5, 20] };

describe('the same text, saved in other ways', () => {
  it.each([
    ['semicolons and decimal commas', TEXT.replaceAll(',', ';').replace('.', ',')],
    ['tabs', TEXT.replaceAll(',', '\t')],
    ['bars', TEXT.replaceAll(',', '|')],
    ['runs of spaces', TEXT.replaceAll(',', '   ')],
    ["Excel's delimiter line", `sep=^\n${TEXT.replaceAll(',', '^')}`],
    ['Windows line ends', TEXT.replaceAll('\n', '\r\n')],
    ['old Mac line ends', TEXT.replaceAll('\n', '\r')],
    ['mixed line ends', TEXT.replace('\n', '\r\n').trimEnd()],
    ['every cell quoted', TEXT.replace(/[^,\n]+/g, '"$&"')],
    ['spaces before quotes', TEXT.replace(/,([^\n]+)/g, ', "$1"')],
    ['separate accents', TEXT.normalize('NFD')],
    ['a byte order mark', `\ufeff${TEXT}`],
    ['UTF-16', iconv.encode(TEXT, 'utf-16le', { addBOM: true })],
    ['Windows-1252', iconv.encode(TEXT, 'windows-1252')],
    ['gzip', gzipSync(TEXT)],
  ])('%s', async (_, content) => {
    expect((await read(content)).cells).toEqual(CLEAN);
  });

  it.each(['utf-8', 'windows-1252'])('finds %s from a few letters far into the file', async (encoding) => {
    const text = `dish,n\n${'the soup of the day,1\n'.repeat(60_000)}crème brûlée €5,2\n`;
    expect((await read(iconv.encode(text, encoding))).cells.dish.at(-1)).toBe('crème brûlée €5');
  });

  it('follows the options', async () => {
    const content = iconv.encode("имя::n\n'да::нет'::1\n", 'koi8-r');
    const { cells } = await read(content, { encoding: 'koi8-r', delimiter: '::', quote: "'" });
    expect(cells).toEqual({ имя: ['да::нет'], n: [1] });
  });
});

it('gives back any cells, wherever the blocks of a long file end', async () => {
  const unit = fc.constantFrom('a', 'é', '😀', ',', '"', '\n', ' ', ';');
  const cell = fc.string({ unit, maxLength: 6 }).map((text) => `<${text}>`);
  const file = fc.tuple(
    fc.array(cell, { minLength: 1, maxLength: 9 }),
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.boolean(),
  );
  const check = async ([cells, lineEnd, quotesAll]) => {
    const notes = [...times(9000, ['<plain>']), ...times(Math.ceil(9000 / cells.length), cells)];
    const write = (note) => (quotesAll || /[,"\n]/.test(note) ? `"${note.replaceAll('"', '""')}"` : note);
    const text = ['row,note', ...notes.map((note, row) => `${row}.5,${write(note)}`)].join('\n');
    const result = await read(text.replaceAll('\n', lineEnd));
    expect(result.cells.note.join('|')).toBe(notes.join('|'));
    expect(result.cells.row.every((value, row) => value === row + 0.5)).toBe(true);
  };
  await fc.assert(fc.asyncProperty(file, check), { seed: 1, numRuns: 8 });
});

it.each([
  ['an empty file', '', 'empty'],
  ['a header alone', 'a,b\n', 'no rows'],
  ['a picture', Buffer.from(times(8, [...Array(256).keys()])), 'not'],
  ['a web page', '<!DOCTYPE html>\n<p>Sign in, please</p>\n', 'not a table'],
  ['a quote that never ends', 'a,b\n1,x\n2,"y\n3,z\n', 'line 3'],
  ['a quote that would swallow rows', 'a,b\n1,"5" nail\n2,x\n3,"y"\n', 'line 2.*quote=none'],
  ['half a gzip file', gzipSync(TEXT).subarray(0, 30), 'cut short'],
])('refuses %s', async (_, content, words) => {
  await expect(read(content)).rejects.toMatchObject(refusal(words));
});

it('refuses bytes that the encoding does not have', async () => {
  const reading = read(iconv.encode(TEXT, 'windows-1252'), { encoding: 'utf-8' });
  await expect(reading).rejects.toMatchObject(refusal('encoding='));
});

describe('limits', () => {
  const text = `a,b\n${'1,word\n'.repeat(100)}`;
  const sizes = { bytes: text.length, rows: 100, columns: 2, cells: 200, cellLength: 4 };

  it('admit a file that meets them exactly', async () => {
    expect((await read(gzipSync(text), {}, sizes)).table.rowCount).toBe(100);
  });

  it.each(Object.entries(sizes))('refuse a file just past %s', async (name, size) => {
    const reading = read(gzipSync(text), {}, { [name]: size - 1 });
    await expect(reading).rejects.toMatchObject(refusal('raise COPPICE_MAX_', 'TooLargeError'));
  });

  it.each([
    ['line', 'x'.repeat(300_000)],
    ['quote', `a,b\n1,"${'x\n'.repeat(150_000)}`],
  ])('stop an endless %s', async (_, content) => {
    await expect(read(content, {}, { cellLength: 1000 })).rejects.toMatchObject(
      refusal('longer', 'TooLargeError'),
    );
  });
});
