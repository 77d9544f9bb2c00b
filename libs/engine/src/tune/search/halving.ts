import { knownTotal } from './random.js';
import { byLoss, proposeEach, Sampler, trialLimit } from './sampler.js';
import type { Candidate, SearchSetup, Strategy } from './strategy.js';

/** A third of a rung's trials go on to the next, with three times the rows. */
const FACTOR = 3;
const MOST_PROMOTIONS = 3;
const FEWEST_ROWS = 50;
const FEWEST_ROWS_PER_CLASS = 10;

/** The trials from `start` up to `end`, all on the same share of the rows. */
interface Rung {
  readonly start: number;
  readonly end: number;
  readonly rowShare: number;
  /** Whose best trials these are. The first rung of a bracket draws new ones. */
  readonly below?: Rung;
}

function bracket(start: number, entrants: number, mostPromotions: number): Rung[] {
  const sizes = [entrants];
  while (sizes.length <= mostPromotions && sizes[sizes.length - 1] >= FACTOR) {
    sizes.push(Math.ceil(sizes[sizes.length - 1] / FACTOR));
  }
  const rungs: Rung[] = [];
  for (const [level, size] of sizes.entries()) {
    const below = rungs.at(-1);
    const first = below?.end ?? start;
    rungs.push({ start: first, end: first + size, rowShare: FACTOR ** (level + 1 - sizes.length), below });
  }
  return rungs;
}

/**
 * One bracket, as wide as the trials allow. Under a time limit, brackets of 1, 3, 9… entrants instead,
 * so that a trial on all rows is done whenever the time runs out.
 */
function planRungs(setup: SearchSetup): Rung[] {
  const { trainRows, classCount } = setup.shape;
  const fewestRows = Math.max(FEWEST_ROWS, FEWEST_ROWS_PER_CLASS * classCount);
  const promotions = Math.min(
    MOST_PROMOTIONS,
    Math.floor(Math.log(trainRows / fewestRows) / Math.log(FACTOR)),
  );
  const limit = trialLimit(setup);
  const rungs: Rung[] = [];
  const endOf = (planned: readonly Rung[]): number => planned.at(-1)?.end ?? 0;
  let unused = new Sampler(setup).size;
  let widest = setup.timeLimitSeconds === undefined ? limit : 1;
  while (unused > 0 && endOf(rungs) < limit) {
    let entrants = Math.min(widest, unused);
    while (endOf(bracket(endOf(rungs), entrants, promotions)) > limit) entrants--;
    rungs.push(...bracket(endOf(rungs), entrants, promotions));
    unused -= entrants;
    widest = Math.min(FACTOR * widest, FACTOR ** (MOST_PROMOTIONS + 1));
  }
  return rungs;
}

/** Successive halving: many settings on few rows, and the best of them on ever more. */
export function halvingStrategy(setup: SearchSetup): Strategy {
  const rungs = planRungs(setup);
  const total = rungs[rungs.length - 1].end;
  return {
    total: knownTotal(setup, total),
    propose({ trials, room }) {
      const sampler = new Sampler(setup, trials);
      const entrant = ({ start, below }: Rung, trial: number): Candidate | undefined => {
        if (!below) return sampler.draw(trial);
        const rivals = trials.slice(below.start, below.end);
        const decided = trials.length >= below.end && rivals.every(({ status }) => status !== 'running');
        return decided ? byLoss(rivals)[trial - start].candidate : undefined;
      };
      return proposeEach(trials.length, trials.length + room, (trial) => {
        const rung = rungs.find(({ end }) => trial < end);
        const candidate = rung && entrant(rung, trial);
        return candidate && { ...candidate, rowShare: rung.rowShare < 1 ? rung.rowShare : undefined };
      });
    },
  };
}
