import { evidenceFor } from '../search/evidence.js';
import { proposeEach, trialLimit } from '../search/sampler.js';
import type { Candidate, SearchSetup, SearchState, Strategy, Trial } from '../search/strategy.js';
import { nextCompanion } from './companions.js';
import { nextFinalist } from './finalists.js';
import { FASTEST_RATE, foldsLeft, paced } from './pace.js';
import { isScout, nextScout } from './scouts.js';
import { firstStyle } from './style.js';

const STARTER = { rounds: 20, timeShare: 0.05 };
/** Of the time, and of the trials. */
const SCOUTING_SHARE = { time: 0.3, trials: 0.6 };
const MOST_SCOUTS = 40;

/** A rough model on all folds, so that the job has an answer from its first moments. */
function starter(setup: SearchSetup, { clock }: SearchState): Candidate {
  const { shape, maxTrials } = setup;
  const style = { ...firstStyle(shape), features: [] };
  const secondsPerFold =
    clock && (STARTER.timeShare * clock.secondsInAll) / Math.ceil(shape.folds / clock.cores);
  const isAlone = maxTrials !== undefined && maxTrials < 3;
  return isAlone
    ? { ...paced(setup, style, FASTEST_RATE / 4), role: 'starter' }
    : { ...paced(setup, style, FASTEST_RATE, STARTER.rounds), role: 'starter', secondsPerFold };
}

function isScouting(setup: SearchSetup, { trials, clock }: SearchState): boolean {
  if (trials.slice(1).some((trial) => !isScout(trial)) || trials.length > MOST_SCOUTS) return false;
  if (trials.length === 1) return true;
  const hasTime = !clock || clock.secondsLeft > (1 - SCOUTING_SHARE.time) * clock.secondsInAll;
  return hasTime && trials.length < SCOUTING_SHARE.trials * trialLimit(setup);
}

function nextCandidate(setup: SearchSetup, state: SearchState): Candidate | undefined {
  const { trials, clock } = state;
  if (trials.length === 0) return starter(setup, state);
  // Under a clock, each proposal waits for a core, so as to know as much as it can.
  if (clock && trials.reduce((sum, trial) => sum + foldsLeft(trial, setup.shape), 0) > clock.cores)
    return undefined;
  if (isScouting(setup, state)) {
    const evidence = evidenceFor(trials.length, state);
    if (!evidence) return undefined;
    const scout = nextScout(setup, state, evidence);
    if (scout) return scout;
  }
  const isLast = trials.length === trialLimit(setup) - 1;
  const hasFinalist = trials.some(({ candidate }) => candidate.role === 'finalist');
  const companion = isLast && !hasFinalist ? undefined : nextCompanion(setup, state);
  if (companion) return companion;
  return trials.some((trial) => isScout(trial) && trial.status === 'running')
    ? undefined
    : nextFinalist(setup, state);
}

/** A starter, then scouts that find the style, companions for variety, and finalists that spend the rest. */
export function autoStrategy(setup: SearchSetup): Strategy {
  return {
    propose(state) {
      const trials: Trial[] = [...state.trials];
      return proposeEach(trials.length, Math.min(trialLimit(setup), trials.length + state.room), () => {
        const candidate = nextCandidate(setup, { ...state, trials });
        if (candidate) trials.push({ candidate, status: 'running' });
        return candidate;
      });
    },
  };
}
