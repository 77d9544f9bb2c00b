import { randomInt } from 'node:crypto';

const FIRST_SLOTS = 8;
const FNV_PRIME = 0x01000193;
/** Unknown to a file, which so cannot be made to put all its words in one slot. */
const SEED = randomInt(2 ** 31);

/**
 * Different words, numbered in order of arrival. A column of ids or timestamps brings a new word in every
 * row, and there a Map is several times slower: it follows a pointer for each word that it compares or moves.
 */
export class WordList {
  readonly words: string[] = [];
  /** [slots × 2]. A word's hash, and its index + 1; or zeros. At most half are taken. */
  private slots?: Int32Array;
  /** Where the last search ended, and for which hash. */
  private slot = 0;
  private hash = 0;

  /** -1 if the word is new. */
  indexOf(word: string): number {
    const slots = (this.slots ??= new Int32Array(2 * FIRST_SLOTS));
    const hash = (this.hash = hashOf(word));
    for (let slot = firstSlot(slots, hash); ; slot = nextSlot(slots, slot)) {
      const index = slots[slot + 1] - 1;
      if (index >= 0 && (slots[slot] !== hash || this.words[index] !== word)) continue;
      this.slot = slot;
      return index;
    }
  }

  /** Adds the word that `indexOf` has just not found, and returns its index. */
  addMissed(word: string): number {
    const slots = this.slots as Int32Array;
    slots[this.slot] = this.hash;
    const count = (slots[this.slot + 1] = this.words.push(word));
    if (4 * count > slots.length) this.slots = doubled(slots);
    return count - 1;
  }

  clear(): void {
    this.words.length = 0;
    this.slots?.fill(0);
  }
}

function hashOf(word: string): number {
  let hash = SEED;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), FNV_PRIME);
  // Multiplying carries bits only upwards, and the low ones choose the slot.
  hash = Math.imul(hash ^ (hash >>> 16), FNV_PRIME);
  return hash ^ (hash >>> 15);
}

const firstSlot = (slots: Int32Array, hash: number): number => (hash << 1) & (slots.length - 1);
const nextSlot = (slots: Int32Array, slot: number): number => (slot + 2) & (slots.length - 1);

function doubled(old: Int32Array): Int32Array {
  const slots = new Int32Array(2 * old.length);
  for (let from = 0; from < old.length; from += 2) {
    if (old[from + 1] === 0) continue;
    let slot = firstSlot(slots, old[from]);
    while (slots[slot + 1] !== 0) slot = nextSlot(slots, slot);
    slots[slot] = old[from];
    slots[slot + 1] = old[from + 1];
  }
  return slots;
}
