import { learnerNamed } from '../../learn/learners.js';
import type { ProblemShape } from '../../learn/learner.js';
import { type ParamValue, withDefaults } from '../../learn/params.js';
import type { Candidate, Domain, SearchSetup, Space, Strategy } from './strategy.js';

/** A list's values, or the two ends of a range. */
export function listedValues(domain: Domain): readonly ParamValue[] {
  return 'values' in domain ? domain.values : [domain.min, domain.max];
}

export function gridSize(spaces: readonly Space[]): number {
  const sizeOf = ({ domains }: Space): number =>
    Object.values(domains).reduce((size, domain) => size * listedValues(domain).length, 1);
  return spaces.reduce((size, space) => size + sizeOf(space), 0);
}

/** One combination of a space's values. The first of `names` changes fastest. */
export function gridPoint(
  { domains }: Space,
  index: number,
  names: readonly string[] = Object.keys(domains),
): Record<string, ParamValue> {
  const chosen = new Map<string, ParamValue>();
  for (const name of names) {
    const values = listedValues(domains[name]);
    chosen.set(name, values[index % values.length]);
    index = Math.floor(index / values.length);
  }
  return Object.fromEntries(Object.keys(domains).map((name) => [name, chosen.get(name) ?? null]));
}

/** The parameters that one fit can share come first, so that its candidates are neighbours. */
function fastestFirst(space: Space, shape: ProblemShape): string[] {
  const learner = learnerNamed(space.algorithm);
  const shared = learner.sharedParams(withDefaults(learner.params, gridPoint(space, 0), shape));
  const rank = (name: string): number => Number(!shared.includes(name));
  return Object.keys(space.domains)
    .reverse()
    .sort((a, b) => rank(a) - rank(b));
}

/** Every combination, enumerated only as it is asked for. */
export function gridStrategy({ spaces, shape }: SearchSetup): Strategy {
  return {
    total: gridSize(spaces),
    propose({ trials, room }) {
      const candidates: Candidate[] = [];
      let skipped = trials.length;
      for (const [index, space] of spaces.entries()) {
        const size = gridSize([space]);
        const end = Math.min(size, skipped + room - candidates.length);
        const names = skipped < end ? fastestFirst(space, shape) : [];
        for (let point = skipped; point < end; point++) {
          candidates.push({
            algorithm: space.algorithm,
            params: gridPoint(space, point, names),
            space: index,
          });
        }
        skipped = Math.max(0, skipped - size);
      }
      return candidates;
    },
  };
}
