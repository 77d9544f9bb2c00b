import { unknownName } from '../table/input-error.js';
import { bartLearner } from './bart/bart.js';
import { boostingLearner } from './boosting/boosting.js';
import { constantLearner } from './constant.js';
import { adaboostLearner } from './forest/adaboost.js';
import { baggingLearner, extraTreesLearner, forestLearner, treeLearner } from './forest/forests.js';
import type { Learner } from './learner.js';
import { linearLearner } from './linear/linear.js';

const ALL: readonly Learner[] = [
  treeLearner,
  forestLearner,
  baggingLearner,
  extraTreesLearner,
  boostingLearner,
  adaboostLearner,
  bartLearner,
  linearLearner,
  constantLearner,
];

export const learners: ReadonlyMap<string, Learner> = new Map(ALL.map((learner) => [learner.name, learner]));

export function learnerNamed(name: string, pointer?: string): Learner {
  const learner = learners.get(name);
  if (!learner) throw unknownName('algorithm', name, [...learners.keys()], pointer);
  return learner;
}
