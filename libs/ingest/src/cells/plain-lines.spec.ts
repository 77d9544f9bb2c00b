import fc from 'fast-check';
import Papa from 'papaparse';
import { cellsOf, toPlainLines } from './plain-lines.js';

function rowsOf(text) {
  const lines = toPlainLines(text, ',', '"');
  return lines?.text.split('\n').map((line) => cellsOf(lines, line));
}

it('takes the quotes off cells that hold delimiters and quotes', () => {
  expect(rowsOf('"a,b",1,"say ""hi""",""\n')).toEqual([['a,b', '1', 'say "hi"', ''], ['']]);
});

it('reads any text as the full parser does, or leaves it to that', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"""",,a \n\x1f'), maxLength: 10 });
  fc.assert(
    fc.property(text, (start) => {
      const { data, errors } = Papa.parse(`${start}\n`, { delimiter: ',', newline: '\n' });
      const rows = rowsOf(`${start}\n`);
      return !rows || (errors.length === 0 && JSON.stringify(rows) === JSON.stringify(data));
    }),
    { seed: 1, numRuns: 20_000 },
  );
});
