import type { SearchState, Trial } from './strategy.js';

/** How many trials may run at once when a search must be repeatable. */
const WINDOW = 6;

/**
 * The finished trials that a proposal may learn from, or undefined if it must wait for some. Without
 * a clock they are those a fixed number of places back, so that the number of workers changes nothing.
 */
export function evidenceFor(trial: number, { trials, clock }: SearchState): Trial[] | undefined {
  const finished = trials.filter(({ status }) => status !== 'running');
  if (clock) return trial - finished.length < Math.max(WINDOW, clock.cores) ? finished : undefined;
  const needed = Math.max(0, trial + 1 - WINDOW);
  const earlier = trials.slice(0, needed);
  return earlier.length === needed && earlier.every(({ status }) => status !== 'running')
    ? earlier
    : undefined;
}
