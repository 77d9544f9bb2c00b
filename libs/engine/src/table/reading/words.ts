/** Text without the differences that nobody can see: padding, kinds of space, ways to compose an accent. */
export function cleanWord(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim();
  const visible = text
    .replace(/\p{Surrogate}/gu, '\ufffd')
    .replace(/[\0\u200b\ufeff]/g, '')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/\r\n?/g, '\n');
  return visible.normalize('NFC').trim();
}

/** Letters and digits as East Asian keyboards type them, in ASCII. */
export function narrow(word: string): string {
  return word.replace(/[\uff01-\uff5e]+/g, (wide) => wide.normalize('NFKC'));
}

/** Also drops what an editor adds on its own: curly quotes, long dashes and a full stop. */
export function foldCase(word: string): string {
  const plain = narrow(word).replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—]/g, '-');
  return plain.toLowerCase().replace(/(?<=\p{L})\.$/u, '');
}

/** Whether case could be without meaning in this word. In a single letter it is the meaning, except for y and n. */
export function mayIgnoreCase(folded: string): boolean {
  return /\p{L}.*\p{L}|^[yn]$/su.test(folded);
}

const MISSING_WORD =
  /^(|n\/?a|n\.a\.?|<na>|[-+]?nan|nat|null|\(null\)|\\n|none|nil|missing|undefined|\?+|[-–—]+|\.+|#n\/a|#(div\/0|value|ref|num|null)!|#name\?)$/i;

/** These mean missing among numbers or dates. Among other words they may well be categories. */
export function looksMissing(word: string): boolean {
  return MISSING_WORD.test(word);
}
