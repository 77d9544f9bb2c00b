import { predictionWidth } from '../../table/target.js';
import { bytesWithModel, candidateBytes } from '../memory.js';
import { deadlines, paced } from './clock.js';
import { mayAverageFolds } from './keeping.js';
import type { Run } from './run.js';
import type { Fits } from './tasks.js';
import type { TrialRecord } from './trial-record.js';

/** A task costs a few milliseconds to pass around. Its trials show only when it ends, and a deadline loses them all. */
const TASK_SECONDS = { least: 0.04, most: 1, againstClock: 0.4, whenAdaptive: 0.1 };
/** With so few fits left for each core, it matters when the final fit starts. */
const LAST_FITS = 12;
const SCORING_SECONDS_PER_NUMBER = 30e-9;

/** Trials that share their fits, and their folds that are neither done nor in a task. */
interface Waiting {
  readonly trials: TrialRecord[];
  readonly folds: number[];
  /** For one fold. */
  readonly seconds: number;
}

/** Whether each proposal should wait until it is needed, to learn from as many results as it can. */
export function isAdaptive({ plan }: Run): boolean {
  const { strategy, timeLimitSeconds } = plan.request.search;
  return (
    strategy === 'auto' || strategy === 'bayes' || (strategy !== 'grid' && timeLimitSeconds !== undefined)
  );
}

/** How many more tasks to queue: enough that no thread waits, and that a new worker finds some. */
export function freeSlots(run: Run): number {
  const { cores } = run.now;
  return (isAdaptive(run) ? 2 * cores : 2 * cores + 2) - run.tasksOf('folds').length;
}

/** The prior's seconds for one fold of trials that share it. */
export function groupGuess({ plan: { shape } }: Run, trials: readonly TrialRecord[]): number {
  const scored = trials.length * (shape.rows / shape.folds) * predictionWidth(shape);
  return trials.reduce((most, { guess }) => Math.max(most, guess), 0) + scored * SCORING_SECONDS_PER_NUMBER;
}

function waitingFits(run: Run): Waiting[] {
  const dealt = new Set(
    run
      .tasksOf('folds')
      .flatMap(({ work }) =>
        work.fits.flatMap(({ group, folds }) => folds.map((fold) => `${group} ${fold}`)),
      ),
  );
  const groups = new Map<number, TrialRecord[]>();
  for (const trial of run.running()) {
    if (!groups.get(trial.group)?.push(trial)) groups.set(trial.group, [trial]);
  }
  const waiting = [...groups].flatMap(([group, trials]) => {
    const folds = [...trials[0].folds.keys()].filter(
      (fold) => !trials[0].folds[fold] && !dealt.has(`${group} ${fold}`),
    );
    const seconds = paced(run, trials[0].candidate, groupGuess(run, trials));
    return folds.length > 0 ? [{ trials, folds, seconds }] : [];
  });
  if (isAdaptive(run)) return waiting;
  // Against a clock, shortest first finishes the most. Else longest first leaves no core idle at the end.
  if (hasClock(run)) return waiting.sort((a, b) => a.seconds - b.seconds);
  waiting.sort((a, b) => b.seconds - a.seconds);
  const fits = waiting.reduce((sum, { folds }) => sum + folds.length, 0);
  return fits <= LAST_FITS * run.now.cores ? firstFoldsFirst(waiting) : waiting;
}

function hasClock({ plan }: Run): boolean {
  return plan.request.search.timeLimitSeconds !== undefined;
}

/** Gives every trial a score early, so that the likely winner's final fit need not come last. */
function firstFoldsFirst(waiting: readonly Waiting[]): Waiting[] {
  const part = (isFirst: boolean): Waiting[] =>
    waiting.map((group) => ({ ...group, folds: group.folds.filter((fold) => (fold === 0) === isFirst) }));
  return [...part(true), ...part(false)].filter(({ folds }) => folds.length > 0);
}

/** Packs waiting fits into tasks while there are free slots. Returns whether any fit still waits. */
export function dealFits(run: Run): boolean {
  const waiting = waitingFits(run);
  let secondsLeft = waiting.reduce((sum, { folds, seconds }) => sum + folds.length * seconds, 0);
  const longest = hasClock(run) ? TASK_SECONDS.againstClock : TASK_SECONDS.most;
  for (let slots = freeSlots(run); slots > 0 && waiting.length > 0; slots--) {
    // Tasks shrink with the work that is left, so that all cores end together.
    const fairShare = Math.max(TASK_SECONDS.least, Math.min(longest, secondsLeft / (run.now.cores + 1)));
    secondsLeft -= addTask(run, waiting, isAdaptive(run) ? TASK_SECONDS.whenAdaptive : fairShare);
  }
  return waiting.length > 0;
}

/** Takes about `wanted` seconds of fits, at least one, off the front of `waiting`. Returns their seconds. */
function addTask(run: Run, waiting: Waiting[], wanted: number): number {
  const fits: Fits[] = [];
  let seconds = 0;
  let bytes = 0;
  while (waiting.length > 0) {
    const [{ trials, folds, seconds: each }] = waiting;
    const count = Math.max(Math.round((wanted - seconds) / each), fits.length === 0 ? 1 : 0);
    if (count === 0) break;
    const taken = folds.splice(0, count);
    fits.push({
      group: trials[0].group,
      folds: taken,
      trials: trials.map(({ number, candidate }) => ({ trial: number, candidate })),
    });
    seconds += taken.length * each;
    const largest = candidateBytes(
      trials.reduce((a, b) => (b.guess > a.guess ? b : a)).candidate,
      run.plan.shape,
    );
    bytes = Math.max(bytes, mayAverageFolds(run.plan) ? bytesWithModel(largest) : largest.working);
    if (folds.length === 0) waiting.shift();
  }
  run.addTask({ work: { kind: 'folds', fits }, seconds, bytes, stopAt: latestEnd(run, fits) });
  return seconds;
}

/** Of a fold's expected time: what each later round of folds is sure to get, and what storing one takes. */
const LATE_FOLD = { leastShare: 0.8, storingShare: 0.15, passingSeconds: 0.1 };

/**
 * A trial counts only with all its folds. On a machine that has slowed down, a watched fold therefore
 * ends early, with the rounds that it has, to leave time for those after it.
 */
function latestEnd(run: Run, fits: readonly Fits[]): number | undefined {
  const [{ folds, trials }] = fits;
  const { watched, expectedSeconds } = trials[0].candidate;
  const end = deadlines(run)?.search;
  if (fits.length > 1 || folds.length > 1 || !watched || !expectedSeconds || end === undefined)
    return undefined;
  const { elapsed, cores } = run.now;
  const later = Math.ceil(run.plan.shape.folds / cores) - 1 - Math.floor(folds[0] / cores);
  const left = end - LATE_FOLD.passingSeconds - LATE_FOLD.storingShare * expectedSeconds - elapsed;
  // A fold that was still queued at its end is dealt again, and then shares what is left.
  const seconds = Math.max(left - later * LATE_FOLD.leastShare * expectedSeconds, left / (later + 1));
  return elapsed + Math.max(seconds, LATE_FOLD.passingSeconds);
}
