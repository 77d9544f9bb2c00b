import { trialLimit } from '../request/check-size.js';
import type { AskedSpace } from '../request/spaces.js';
import { gridPoint, gridSize } from '../search/grid.js';
import type { Candidate, Space } from '../search/strategy.js';
import { mostPathSteps } from '../work/pruning-report.js';
import { fitCost } from './report-tasks.js';
import type { Run } from './run.js';

/** Each combination of the parameters beside `ccp_alpha: "path"`. */
function pathRoots(space: AskedSpace): Candidate[] {
  const length = space.alongPath ? gridSize([space]) : 0;
  return Array.from({ length }, (_, index) => ({
    algorithm: space.algorithm,
    params: gridPoint(space, index),
  }));
}

export function askForPaths(run: Run): void {
  const { plan } = run;
  const roots = plan.spaces.flatMap(pathRoots);
  const otherTrials = plan.request.search.strategy === 'grid' ? gridSize(plan.spaces) - roots.length : 0;
  const mostSteps = Math.min(
    mostPathSteps(plan.shape.rows),
    Math.floor((trialLimit(plan) - otherTrials) / roots.length),
  );
  run.state.paths = roots.map(() => null);
  roots.forEach((candidate, index) => {
    run.addTask({ work: { kind: 'path', index, candidate, mostSteps }, ...fitCost(run, [candidate], 1) });
  });
}

/** The plan's spaces, where each pruning path has become a space with a value for each step. */
export function searchSpaces({ plan, state }: Run): Space[] {
  let next = 0;
  return plan.spaces.flatMap((space): Space[] => {
    if (!space.alongPath) return [space];
    return pathRoots(space).map(({ algorithm, params }) => {
      const fixed = Object.entries(params).map(([name, value]) => [name, { values: [value] }] as const);
      return {
        algorithm,
        domains: { ...Object.fromEntries(fixed), ccp_alpha: { values: state.paths[next++] ?? [0] } },
      };
    });
  });
}
