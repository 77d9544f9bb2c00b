export const FONT_SIZE = 12;
export const FONT_FAMILY = '-apple-system, BlinkMacSystemFont, "Segoe UI", Helvetica, Arial, sans-serif';

/** In ems. A server has no fonts to measure, so widths are estimated, on the generous side. */
function characterWidth(character: string): number {
  if (/[ .,:;'|!()ijlftrI]/.test(character)) return 0.36;
  if (/[mwMW@%…]/.test(character)) return 0.94;
  if (/[A-Z<>=+≤]/.test(character)) return 0.72;
  return character < '\u1100' ? 0.61 : 1.05;
}

/** In pixels. */
export function textWidth(text: string): number {
  let ems = 0;
  for (const character of text) ems += characterWidth(character);
  return ems * FONT_SIZE;
}

function leading(characters: readonly string[], pixels: number): string[] {
  let used = 0;
  const overflow = characters.findIndex((character) => (used += textWidth(character)) > pixels);
  return characters.slice(0, overflow < 0 ? undefined : overflow);
}

/** One line that fits. The middle gives way, since long names often differ only at their end. */
export function shorten(text: string, pixels: number): string {
  const line = text.replace(/\s+/g, ' ');
  if (textWidth(line) <= pixels) return line;
  const characters = [...line];
  const room = pixels - textWidth('…');
  const head = leading(characters, room * 0.6).join('');
  const tail = leading(characters.reverse(), room * 0.4).reverse();
  return `${head}…${tail.join('')}`.replace(/…+/g, '…');
}

export function wrap(text: string, pixels: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).map((whole) => shorten(whole, pixels))) {
    const last = lines.at(-1);
    if (last !== undefined && textWidth(`${last} ${word}`) <= pixels) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
