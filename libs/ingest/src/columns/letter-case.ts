import { foldCase, mayIgnoreCase } from '#engine/table/reading/words.js';

/** Among short codes, a spelling this rare is a slip. */
const SLIP_SHARE = 0.1;

/** The indexes of words that differ only in case, in groups, each with its commonest spelling first. */
export function caseVariants(words: readonly string[], counts: ArrayLike<number>): number[][] {
  const groups = new Map<string, number[]>();
  words.forEach((word, index) => {
    if (counts[index] === 0) return;
    const folded = foldCase(word);
    const group = groups.get(folded);
    if (group) group.push(index);
    else groups.set(folded, [index]);
  });
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .map((group) => group.sort((a, b) => counts[b] - counts[a] || (words[a] < words[b] ? 1 : -1)));
}

/**
 * Whether spellings are one category: "Paris" and "PARIS" are, and so are "NY" and a rare "ny".
 * "a" and "A", or the genotypes "Aa" and "AA", are not.
 */
export function isOneCategory(spellings: readonly string[], counts: readonly number[]): boolean {
  const folded = foldCase(spellings[0]);
  if (!mayIgnoreCase(folded)) return false;
  const isWord = /^(no|ok|y|n)$/.test(folded) || (/\p{L}{3}/u.test(folded) && !/^(.)\1*$/u.test(folded));
  const others = counts.slice(1).reduce((a, b) => a + b);
  return (isWord && spellings.every(isOrdinaryCase)) || others <= SLIP_SHARE * counts[0];
}

/** Each word is in small letters, in capitals, or starts with one. */
function isOrdinaryCase(text: string): boolean {
  return !/\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}/u.test(text);
}
