import type { Candidate, SearchSetup, SearchState, Trial } from '../search/strategy.js';
import { FASTEST_RATE, foldsOf, nodesPerFold, paced, secondsToSpend } from './pace.js';
import { rankScouts } from './scouts.js';
import { distance, styleOf } from './style.js';

const MOST_FINALISTS = { ensemble: 8, single: 3 };
const SLOWEST_RATE = 0.02;
/** Below this rate, time does more for another finalist than for this one. */
const GOOD_RATE = 0.1;
/** Of the time left, what one finalist takes when there is enough for more. */
const TIME_SHARE = 0.45;
/** The share of the loss that each way of differing from the finalists so far is worth to an ensemble. */
const WORTH_OF_VARIETY = 0.01;
const MOST_VARIETY = 2.5;
/** Of its scout's rounds × learning rate, the least that a finalist runs. */
const SHORTEST_SHARE = 0.7;
/** How many times as long a scout that ran out of time is taken to need. */
const UNFINISHED_COST = 1.3;
/** A fit on all rows, in folds. */
const REFIT_COST = 1.3;
/** What a fold is allowed beyond its expected time. */
const SLACK = 1.6;
/** Of the time left, what the folds may plan on. Storing them takes the rest. */
const USABLE_SHARE = 0.9;

/** The best scout that has not been run in full, counting in its favour how unlike the others it is. */
function nextStyle({ ensemble }: SearchSetup, trials: readonly Trial[]): Trial | undefined {
  const taken = trials
    .filter(({ candidate }) => candidate.role === 'finalist')
    .map(({ candidate }) => styleOf(candidate));
  const scouts = rankScouts(trials).map((scout) => {
    const variety = Math.min(
      MOST_VARIETY,
      ...taken.map((style) => distance(style, styleOf(scout.candidate))),
    );
    const { loss = 0 } = scout;
    return { scout, variety, loss: loss - (ensemble ? WORTH_OF_VARIETY * variety * Math.abs(loss) : 0) };
  });
  if (taken.length >= MOST_FINALISTS[ensemble ? 'ensemble' : 'single']) return undefined;
  return scouts.filter(({ variety }) => variety > 0).sort((a, b) => a.loss - b.loss)[0]?.scout;
}

/** A good scout's style on all folds, at as low a rate as its measured cost and size allow. */
export function nextFinalist(setup: SearchSetup, state: SearchState): Candidate | undefined {
  const { shape } = setup;
  const scout = nextStyle(setup, state.trials);
  if (!scout) return undefined;
  const scoutRate = Number(scout.candidate.params.learning_rate);
  const slowest = Math.max(
    SLOWEST_RATE,
    Math.min(scoutRate, (scoutRate * (scout.nodes ?? 0)) / nodesPerFold(setup)),
  );
  const finalist = (rate: number): Candidate => ({
    ...paced(setup, styleOf(scout.candidate), rate),
    role: 'finalist',
    fewestRounds: Math.floor((SHORTEST_SHARE * (scout.rounds ?? 0) * scoutRate) / rate),
  });
  if (!state.clock) return finalist(slowest);

  const { cores } = state.clock;
  // Time is in inverse proportion to the rate.
  const measured = (scout.fitSeconds ?? 0) / foldsOf(scout, shape);
  const wasCutShort = measured >= (scout.candidate.secondsPerFold ?? Infinity);
  const effort = scoutRate * measured * (wasCutShort ? UNFINISHED_COST : 1);
  const left = USABLE_SHARE * secondsToSpend(state, shape);
  const refits = !setup.ensemble || shape.hasTimes;
  const longest = left / (Math.ceil(shape.folds / cores) + (refits ? REFIT_COST : 0));
  const fair = Math.max((TIME_SHARE * left * cores) / shape.folds, effort / GOOD_RATE);
  const leavesEnough = left * cores - fair * shape.folds > (shape.folds * effort) / FASTEST_RATE;
  const seconds = Math.min(effort / slowest, leavesEnough ? fair : Infinity, longest);
  const isFirst = state.trials.every(({ candidate }) => candidate.role !== 'finalist');
  if (seconds <= 0 || (!isFirst && effort / seconds > FASTEST_RATE)) return undefined;
  return {
    ...finalist(Math.min(FASTEST_RATE, effort / seconds)),
    expectedSeconds: seconds,
    secondsPerFold: Math.min(longest, Math.max(SLACK * seconds, longest / 3)),
  };
}
