import { parseSetting, settingText } from './param-text.js';

describe('a parameter as typed', () => {
  it.each([
    ['', undefined],
    ['3', 3],
    ['.5, 1e-3,', [0.5, 0.001]],
    ['2, 4, None', [2, 4, null]],
    ["['sqrt', 0.5]", ['sqrt', 0.5]],
    ['True, false', [true, false]],
    ['path', 'path'],
    ['{"yes": 5, "no": 1}, null', [{ yes: 5, no: 1 }, null]],
    ['2..8', { min: 2, max: 8 }],
    ['0.01 .. 0.3 log', { min: 0.01, max: 0.3, log: true }],
  ])('reads %j, and writes it back to the same setting', (text, setting) => {
    expect(parseSetting(text)).toEqual(setting);
    expect(parseSetting(settingText(setting))).toEqual(setting);
  });
});
