import { shorten, textWidth } from './text.js';

/** Of a longer name, the middle is not searched for words to keep. */
const LONGEST_PIXELS = 1200;

export type Shortener = (name: string, pixels: number) => string;

interface Word {
  /** With the marks that follow it. */
  readonly text: string;
  /** Its letters, and how often the name has had them before. */
  readonly key: string;
}

function wordsOf(name: string): Word[] {
  const earlier = new Map<string, number>();
  return [...name.matchAll(/([\p{L}\p{M}\p{N}]*)[^\p{L}\p{M}\p{N}]*/gu)]
    .slice(0, -1)
    .map(([text, letters]) => {
      earlier.set(letters, (earlier.get(letters) ?? 0) + 1);
      return { text, key: `${letters} ${earlier.get(letters)}` };
    });
}

function spell(words: readonly Word[], kept: ReadonlySet<string>): string {
  const line = words.map(({ text, key }) => (kept.has(key) ? text : '…')).join('');
  return line.replace(/[\s,:(_]*…+/g, '…');
}

/**
 * Shortens names that stand together. Long names often share their start and their end, so the words
 * that most of them have give way first, as long as the rest still belongs to one name alone.
 */
export function shortenerOf(names: readonly string[]): Shortener {
  const wordsByName = new Map(names.map((name) => [name, wordsOf(shorten(name, LONGEST_PIXELS))]));
  const keySets = [...wordsByName.values()].map((words) => new Set(words.map(({ key }) => key)));
  const namesWith = (keys: readonly string[]): number =>
    keySets.filter((set) => keys.every((key) => set.has(key))).length;

  return (name, pixels) => {
    const words = wordsByName.get(name);
    if (!words || textWidth(name) <= pixels) return shorten(name, pixels);
    const kept = new Set(words.map(({ key }) => key));
    const alike = namesWith([...kept]);
    const shared = [...kept]
      .map((key) => ({ key, count: namesWith([key]) }))
      .filter(({ count }) => count > 1);
    // Among equals the later words go first, since a name's start says what it is.
    for (const { key } of shared.reverse().sort((a, b) => b.count - a.count)) {
      if (kept.size === 1 || textWidth(spell(words, kept)) <= pixels) break;
      kept.delete(key);
      if (namesWith([...kept]) > alike) kept.add(key);
    }
    return shorten(spell(words, kept), pixels);
  };
}
