import { InputError } from '../../table/input-error.js';

const PREFIX = /^[A-Za-z][A-Za-z0-9_]{0,39}$/;
const LONGEST_WORD = 40;
/** Signs that tell labels such as "<=50K" and ">50K" apart. */
const SIGN_WORDS: Record<string, string> = { '<': 'LT', '>': 'GT', '=': 'EQ', '+': 'PLUS', '-': 'MINUS' };

/** Upper-case ASCII letters and digits, in words joined by single underscores. It may be empty. */
function words(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/^-(?=[\d.])|[<>=+]/g, (sign) => ` ${SIGN_WORDS[sign]} `)
    .replace(/[^A-Za-z0-9]+/g, '_')
    .slice(0, LONGEST_WORD)
    .replace(/^_|_$/g, '')
    .toUpperCase();
}

export function choosePrefix(given: string | undefined, target: string): string {
  if (given === undefined) {
    const name = words(target).toLowerCase();
    return PREFIX.test(name) ? name : 'model';
  }
  if (PREFIX.test(given)) return given;
  throw new InputError(
    'A prefix is a letter followed by at most 39 letters, digits or underscores, such as "churn_v2".',
    '/prefix',
  );
}

/** Hands out the names of a header's constants, each only once. */
export class ConstantNames {
  private readonly taken = new Set<string>();

  constructor(private readonly prefix: string) {}

  /** @param index Tells the name from an earlier one that reads alike. */
  claim(parts: readonly string[], index = 0): string {
    let name = [this.prefix.toUpperCase(), ...parts.map((part) => words(part) || index)].join('_');
    while (this.taken.has(name)) name += `_${index}`;
    this.taken.add(name);
    return name;
  }
}

/** A string literal of the text's UTF-8 bytes. `?` is escaped since C99 has trigraphs. */
export function stringLiteral(text: string): string {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => {
    const character = String.fromCharCode(byte);
    return /[^ -~]|["?\\]/.test(character) ? `\\${byte.toString(8).padStart(3, '0')}` : character;
  });
  return `"${bytes.join('')}"`;
}

/** A one-line comment that no text can close, nest or reorder. */
export function comment(text: string): string {
  return `/* ${text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, ' ').replace(/[*/?](?=[*/?])/g, '$& ')} */`;
}
