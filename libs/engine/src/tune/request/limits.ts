/** What one job may ask for. All are checked before anything is allocated. */
export const MAX_TRIALS = 10_000;
/** Folds times repeats. */
export const MAX_FOLDS = 1_000;
/** Trials times folds. */
export const MAX_FITS = 200_000;
/** Entries in `models`. */
export const MAX_SPACES = 1_000;
export const MAX_CLASSES = 1_000;
export const MAX_TIME_LIMIT_SECONDS = 7 * 86_400;
/** Combinations of the parameters beside `ccp_alpha: "path"`. */
export const MAX_PATHS = 200;
