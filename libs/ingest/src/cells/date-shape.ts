import { formatDate, isoSeconds } from '#engine/table/reading/dates.js';

/** One way to write a time, so that its seconds can stand for its text. */
export interface DateShape {
  /** Undefined unless the word is a time of this very shape. */
  read(word: string): number | undefined;
  spell(seconds: number): string;
}

/** Of the dates in a format that has them. */
export const TYPED_DATES: DateShape = { read: () => undefined, spell: formatDate };

/** Later years leave a double too few digits for microseconds. */
const SHAPED_TIME = /^(?:19|2[01])..-..-..(.)..:..:..(?:\.(\d{1,6}))?(Z|\+00:00|)$/;

/** The shape of a timestamp as programs write it, such as 2021-04-03 12:00:05.250. */
export function shapeOf(example: string): DateShape | undefined {
  const [, separator, fraction = '', zone] = SHAPED_TIME.exec(example) ?? [];
  if (separator === undefined || isoSeconds(example) === undefined) return undefined;
  const decimals = fraction && String.raw`\.\d{${fraction.length}}`;
  const pattern = new RegExp(`^(?:19|2[01]).{8}${separator}.{8}${decimals}${zone.replace('+', '[+]')}$`);
  return {
    read: (word) => (pattern.test(word) ? isoSeconds(word) : undefined),
    spell(seconds) {
      const whole = Math.floor(seconds);
      const rest = (seconds - whole).toFixed(fraction.length).slice(1);
      return formatDate(whole).slice(0, -1).replace('T', separator) + rest + zone;
    },
  };
}
