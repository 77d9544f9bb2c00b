// What a cell holds. For a plain number, the kind also says how to spell it again. TypeScript reads this too.

export const EMPTY = 0;
/** Anything but a plain number. */
export const WORD = 1;
/** A date from a format that has them, or a timestamp that can be spelled again. */
export const DATE = 2;
/** A number whose spelling says nothing about the decimal mark. All later kinds are numbers too. */
export const NUMBER = 3;
/** As in 1.234 or 1,234, where the mark may group thousands. The value takes it as decimal. */
export const DOUBTFUL_POINT = 4;
export const DOUBTFUL_COMMA = 5;
/** Plus the number of decimals. */
export const POINT = 64;
export const COMMA = 128;
export const MAX_DECIMALS = 63;
