import { inPageWords } from './advice.js';

test.each([
  ['If it names them, pass header=1.', 'If it names them, set Header row to 1 under “Read it another way”.'],
  [
    'Two rows. Pass footer=0 to keep them.',
    'Two rows. Set Footer rows to 0 under “Read it another way” to keep them.',
  ],
  ['One row. Pass header to choose.', 'One row. Set Header row under “Read it another way” to choose.'],
  ['Correct it, or pass categorical=a. b', 'Correct it, or choose Category as its type below.'],
  [
    'If not, pass dateFormat=dmy or dateFormat=ymd.',
    'If not, change Order of dates under “Read it another way”.',
  ],
  ['"pass header=1" is a value.', '"pass header=1" is a value.'],
])('%s', (message, words) => {
  expect(inPageWords({ code: 'any', message }).message).toBe(words);
});
