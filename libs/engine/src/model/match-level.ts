import { isCode } from '../table/reading/numbers.js';
import { foldCase, mayIgnoreCase } from '../table/reading/words.js';
import type { Spelling } from '../table/table.js';
import { levelCodes } from './inputs.js';

const looseCodesByLevels = new WeakMap<readonly string[], Map<string, number | undefined>>();

/** The code of the level that a word spells, also in another case, or as 5 for "5.0". */
export function matchLevel(
  word: string,
  levels: readonly string[],
  { keepCase }: Spelling,
): number | undefined {
  const exact = levelCodes(levels).get(word);
  if (exact !== undefined) return exact;
  let loose = looseCodesByLevels.get(levels);
  if (!loose) {
    loose = new Map();
    for (const [code, level] of levels.entries()) {
      const key = looseKey(level, keepCase);
      // A word that could be either of two levels is neither.
      loose.set(key, loose.has(key) ? undefined : code);
    }
    looseCodesByLevels.set(levels, loose);
  }
  return loose.get(looseKey(word, keepCase));
}

function looseKey(word: string, keepCase = false): string {
  if (/^-?\d+(\.\d+)?$/.test(word) && !isCode(word)) return word.replace(/\.0+$|(\.\d*[1-9])0+$/, '$1');
  const folded = foldCase(word);
  return !keepCase && mayIgnoreCase(folded) ? folded : word;
}
