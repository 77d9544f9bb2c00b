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
export function sharingKey(candidate: Candidate, shape: ProblemShape): string {
  const settings = settingsOf(candidate, shape);
  const shared = learnerNamed(candidate.algorithm).sharedParams(settings);
  const params = Object.entries(settings).filter(([name]) => !shared.includes(name));
  return JSON.stringify({ ...candidate, space: undefined, params });
}
