import { proposeEach, Sampler, trialLimit } from './sampler.js';
import type { SearchSetup, Strategy } from './strategy.js';

/** Settings drawn at random, without repeats. */
export function randomStrategy(setup: SearchSetup): Strategy {
  const total = Math.min(trialLimit(setup), new Sampler(setup).size);
  return {
    total: knownTotal(setup, total),
    propose({ trials, room }) {
      const sampler = new Sampler(setup, trials);
      return proposeEach(trials.length, Math.min(total, trials.length + room), (trial) =>
        sampler.draw(trial),
      );
    },
  };
}

/** Unknown where only the clock will end the search. */
export function knownTotal(setup: SearchSetup, total: number): number | undefined {
  const endsByClock = setup.timeLimitSeconds !== undefined && setup.maxTrials === undefined;
  return endsByClock && total >= trialLimit(setup) ? undefined : total;
}
