import type { TreeMember } from '../model/member.js';
import { weakestLinks, type PruningStep } from '../model/weakest-links.js';
import { fitOne, type TrainingData } from './learner.js';
import { learnerNamed } from './learners.js';
import type { Params } from './params.js';

/** Every step of pruning the tree that these complete settings grow, whatever their `ccp_alpha`. */
export function pruningPath(
  data: TrainingData,
  rows: Uint32Array,
  params: Params,
  seed: number,
): PruningStep[] {
  const { member } = fitOne(
    learnerNamed('tree'),
    { ...params, ccp_alpha: 0 },
    { data, rows, seed, keepMember: true },
  );
  return weakestLinks((member as TreeMember).trees, 0).steps;
}
