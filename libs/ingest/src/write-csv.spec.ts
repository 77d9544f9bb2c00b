import { csvLine } from './write-csv.js';

test('text stays text, and numbers stay numbers', () => {
  expect(csvLine(['=1+1', '@a', '-2+3', '-2.5', -3, 'a,"b"', 'two\nlines', null, '007'])).toBe(
    `'=1+1,'@a,'-2+3,-2.5,-3,"a,""b""","two\nlines",,007\r\n`,
  );
});
