import type { ProblemShape } from '../learn/learner.js';
import { learnerNamed } from '../learn/learners.js';
import { type Params, withDefaults } from '../learn/params.js';
import type { Problem } from './problem.js';
import type { Candidate } from './search/strategy.js';

export function problemShape({ blank }: Pick<Problem, 'blank'>): ProblemShape {
  return { task: blank.task, hasExposure: blank.exposure !== undefined };
}

/** A candidate's parameters with the defaults filled in. */
export function settingsOf({ algorithm, params }: Candidate, shape: ProblemShape): Params {
  return withDefaults(learnerNamed(algorithm).params, params, shape);
}

/** Equal for the candidates that one fit can serve. */
function sharingKey(candidate: Candidate, shape: ProblemShape): string {
  const settings = settingsOf(candidate, shape);
  const shared = learnerNamed(candidate.algorithm).sharedParams(settings);
  const params = Object.entries(settings).filter(([name]) => !shared.includes(name));
  return JSON.stringify({ ...candidate, space: undefined, params });
}

/** Parts items into the groups that one fit can serve, each in its first member's place. */
export function sharingGroups<Item extends { readonly candidate: Candidate }>(
  items: readonly Item[],
  shape: ProblemShape,
): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = sharingKey(item.candidate, shape);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
