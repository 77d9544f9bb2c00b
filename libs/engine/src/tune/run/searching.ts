import { searchSetup, trialLimit } from '../request/check-size.js';
import { strategyFor } from '../search/strategies.js';
import type { Candidate, SearchState } from '../search/strategy.js';
import { sharingGroups } from '../settings.js';
import { deadlines, finalFitSeconds, priorSeconds, storingSeconds } from './clock.js';
import { blends } from './keeping.js';
import { dealFits, freeSlots, isAdaptive } from './packing.js';
import { searchSpaces } from './paths.js';
import { fitModelOf } from './finishing.js';
import type { Run } from './run.js';
import { likelyWinner } from './select.js';
import type { Fits } from './tasks.js';
import { asTrial, foldMean } from './trial-record.js';

/** Candidates that do not depend on results are taken many at a time, to find the fits that they share. */
const BATCH = 1024;

/** Proposes and deals out trials. Returns whether the search goes on. */
export function search(run: Run): boolean {
  const { plan, state } = run;
  const strategy = strategyFor(searchSetup(plan, searchSpaces(run)));
  const { strategy: name, maxTrials } = plan.request.search;
  const total =
    name === 'grid' && maxTrials
      ? Math.min(maxTrials, strategy.total ?? Infinity)
      : (strategy.total ?? maxTrials);
  const limit = Math.min(total ?? Infinity, trialLimit(plan));
  state.trialsTotal = total === undefined ? null : limit;
  dropIdleFits(run);

  const propose = (wanted: number): boolean => {
    const room = Math.min(wanted, limit - run.trials.length);
    const candidates = room > 0 ? strategy.propose(searchState(run, room)).slice(0, room) : [];
    addTrials(run, candidates);
    return candidates.length > 0;
  };
  if (!isAdaptive(run) && run.running().length < BATCH / 2) propose(BATCH);

  const mayGuessWinner = run.trials.length >= limit && !blends(plan);
  if (mayGuessWinner && limit === 1) startLikelyModel(run);
  let waits = dealFits(run);
  while (isAdaptive(run) && freeSlots(run) > 0 && propose(1)) waits = dealFits(run);
  if (run.running().length === 0) return false;
  if (mayGuessWinner && !waits) startLikelyModel(run);
  return true;
}

/** Once a core would idle, or once every trial has a score and the final fit might outlast the folds that are left. */
function startLikelyModel(run: Run): void {
  const likely = likelyWinner(run);
  if (!likely) return;
  const open = run.tasksOf('folds');
  // The final fit waits for a thread, and by then the oldest tasks are done or under way.
  const later = open.slice(run.now.cores + 1).flatMap(({ work }) => work.fits);
  const secondsLeft = later.reduce((sum, fits) => sum + measuredSeconds(run, fits), 0);
  const modelSeconds = finalFitSeconds(run, likely) + storingSeconds(foldMean(likely, 'nodes') ?? 0);
  const isInformed = run.running().every(({ folds }) => folds.some(Boolean));
  const wouldOutlast = isInformed && secondsLeft <= run.now.cores * modelSeconds;
  if (open.length <= run.now.cores || wouldOutlast) fitModelOf(run, likely);
}

/** Going by the same trials' other folds. */
function measuredSeconds(run: Run, { trials, folds }: Fits): number {
  return (
    folds.length * trials.reduce((sum, { trial }) => sum + (foldMean(run.trials[trial], 'seconds') ?? 0), 0)
  );
}

function searchState(run: Run, room: number): SearchState {
  const end = deadlines(run)?.search;
  return {
    trials: run.trials.map((record) => asTrial(record, run.direction)),
    room,
    clock:
      end === undefined
        ? undefined
        : { secondsLeft: end - run.now.elapsed, secondsInAll: end, cores: run.now.cores },
  };
}

export function addTrials(run: Run, candidates: readonly Candidate[]): void {
  const { shape } = run.plan;
  const numbered = candidates.map((candidate, at) => ({ candidate, number: run.trials.length + at }));
  for (const group of sharingGroups(numbered, shape)) {
    for (const { candidate, number } of group) {
      const folds = new Array<null>(Math.min(candidate.foldCount ?? Infinity, shape.folds)).fill(null);
      run.putTrial({
        number,
        candidate,
        group: group[0].number,
        guess: priorSeconds(run, candidate),
        status: 'running',
        folds,
      });
    }
  }
}

/** Drops the tasks whose trials have all ended. */
function dropIdleFits(run: Run): void {
  const isWanted = ({ trial }: { trial: number }): boolean => run.trials[trial].status === 'running';
  run.dropTasks(
    run.tasksOf('folds').filter(({ work }) => !work.fits.some(({ trials }) => trials.some(isWanted))),
  );
}
