import { evidenceFor } from './evidence.js';
import { Parzen, type Point } from './parzen.js';
import { knownTotal } from './random.js';
import { byLoss, candidateIn, proposeEach, type Region, Sampler, trialLimit } from './sampler.js';
import type { Candidate, SearchSetup, Strategy, Trial } from './strategy.js';

const RANDOM_TRIALS = 10;
const GOOD_SHARE = 0.15;
const MOST_GOOD = 25;
/** The rest are thinned to this many, so that a proposal takes no longer as the search goes on. */
const MOST_OTHERS = 150;
const DRAWS = 24;

function pointOf({ scales }: Region, { params }: Candidate): Point {
  return scales.map(([name, scale]) => scale.positionOf(params[name]));
}

/** Draws near the good trials, and takes the new draw that is most typical of them and least of the others. */
function promising(sampler: Sampler, evidence: readonly Trial[], trial: number): Candidate | undefined {
  const random = sampler.randomFor(trial);
  const ranked = byLoss(evidence).map(({ candidate }) => candidate);
  const good = ranked.splice(0, Math.min(MOST_GOOD, Math.ceil(GOOD_SHARE * ranked.length)));
  const others = ranked.filter((_, rank) => rank % Math.ceil(ranked.length / MOST_OTHERS) === 0);

  const draws = Array.from({ length: DRAWS }, () => {
    const space = good.at(random.below(good.length + 1))?.space ?? random.below(sampler.regions.length);
    const region = sampler.regions[space];
    const scales = region.scales.map(([, scale]) => scale);
    const [near, far] = [good, others].map((group) => {
      const points = group.filter((one) => one.space === space).map((one) => pointOf(region, one));
      return { parzen: new Parzen(scales, points), share: (points.length + 1) / (group.length + 1) };
    });
    const drawn = near.parzen.draw(random);
    const candidate = candidateIn(region, (scale, axis) => scale.valueAt(drawn[axis]));
    const point = pointOf(region, candidate);
    return {
      candidate,
      promise: (near.share * near.parzen.density(point)) / (far.share * far.parzen.density(point)),
    };
  });
  return draws.sort((a, b) => b.promise - a.promise).find(({ candidate }) => sampler.claim(candidate))
    ?.candidate;
}

/** Bayesian search by a tree-structured Parzen estimator (Bergstra and others, 2011). */
export function bayesStrategy(setup: SearchSetup): Strategy {
  const { size, regions } = new Sampler(setup);
  const total = Math.min(trialLimit(setup), size);
  return {
    total: knownTotal(setup, total),
    propose(state) {
      const { trials, room } = state;
      const sampler = new Sampler(setup, trials);
      return proposeEach(trials.length, Math.min(total, trials.length + room), (trial) => {
        if (trial < Math.max(RANDOM_TRIALS, 2 * regions.length)) return sampler.draw(trial);
        const evidence = evidenceFor(trial, state);
        return evidence && (promising(sampler, evidence, trial) ?? sampler.draw(trial));
      });
    },
  };
}
