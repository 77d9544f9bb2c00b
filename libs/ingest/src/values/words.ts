/** V8 keeps a longer slice as a view, which would hold its whole block of text in memory. */
const LONGEST_COPIED_SLICE = 12;

/** Text without the differences that nobody can see: padding, kinds of space, ways to compose an accent. */
export function cleanWord(text: string): string {
  if (!/[^ -~]/.test(text)) return text.length > LONGEST_COPIED_SLICE ? copy(text.trim()) : text.trim();
  const visible = text
    .replace(/[\0\u200b\ufeff]/g, '')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/\r\n?/g, '\n');
  return copy(visible.normalize('NFC').trim());
}

function copy(text: string): string {
  return Buffer.from(text).toString();
}

/** Letters and digits as East Asian keyboards type them, in ASCII. */
export function narrow(word: string): string {
  return word.replace(/[\uff01-\uff5e]+/g, (wide) => wide.normalize('NFKC'));
}

const MISSING_WORD =
  /^(|n\/?a|n\.a\.?|<na>|[-+]?nan|nat|null|\(null\)|\\n|none|nil|missing|undefined|\?+|[-–—]+|\.+|#n\/a|#(div\/0|value|ref|num|null)!|#name\?)$/i;

/** These mean missing among numbers or dates. Among other words they may well be categories. */
export function looksMissing(word: string): boolean {
  return MISSING_WORD.test(word);
}
