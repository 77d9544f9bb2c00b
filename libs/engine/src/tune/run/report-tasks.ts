import { deviancePower } from '../../metrics/registry.js';
import { bytesWithModel, candidateBytes } from '../memory.js';
import { plainRecipe, type Recipe } from '../recipe.js';
import type { Candidate, SearchShape } from '../search/strategy.js';
import { foldSeconds } from './clock.js';
import { keepsPredictions, leaderSummaries } from './keeping.js';
import type { Run } from './run.js';
import { hasEnded, type RunState } from './state.js';
import type { Task } from './tasks.js';
import type { Ranked } from './trial-record.js';

/** Under a time limit, the linear baseline may not take more of it. */
const BASELINE_SHARE = 0.2;

/** What may be asked of a job, with it or after its end. */
export type Demand =
  | { readonly kind: 'baselines' | 'estimate' | 'pruning-path' | 'predictions' }
  | { readonly kind: 'model'; readonly trial: number }
  | { readonly kind: 'train-scores'; readonly trials: readonly number[] };

export function demandKey(demand: Demand): string {
  if (demand.kind === 'model') return `model-${demand.trial}`;
  return demand.kind;
}

/** The cost of fitting each candidate so many times. */
export function fitCost(
  run: Run,
  candidates: readonly Candidate[],
  times: number,
): Pick<Task, 'seconds' | 'bytes'> {
  return {
    seconds: candidates.reduce((sum, candidate) => sum + times * foldSeconds(run, candidate), 0),
    bytes: candidates.reduce(
      (most, candidate) => Math.max(most, bytesWithModel(candidateBytes(candidate, run.plan.shape))),
      0,
    ),
  };
}

export function recipeCost(
  run: Run,
  { parts, averagesFolds }: Recipe,
  times: number,
): Pick<Task, 'seconds' | 'bytes'> {
  return fitCost(
    run,
    parts.map(({ candidate }) => candidate),
    averagesFolds ? 0 : times,
  );
}

/** The best guess that ignores every feature, under this metric. */
export function constantBaseline({ metric, hasExposure }: SearchShape): Candidate {
  const quantile = hasExposure ? undefined : { mae: 0.5, pinball: metric.quantile }[metric.name];
  return { algorithm: 'constant', params: quantile === undefined ? {} : { quantile } };
}

function linearBaseline({ metric, task }: SearchShape): Candidate {
  const counts = task === 'regression' && deviancePower(metric) !== undefined;
  return { algorithm: 'linear', params: counts ? { loss: 'poisson' } : {} };
}

function bestTree(ranking: readonly Ranked[]): Ranked | undefined {
  return ranking.find(({ record }) => record.candidate.algorithm === 'tree');
}

const baselineKey = ({ algorithm }: Candidate): string => `baseline-${algorithm}`;

/** Those that have been neither scored nor given up on. */
export function lackingBaselines(shape: SearchShape, { baselines, failures }: RunState): Candidate[] {
  const settled = [...baselines.map(({ candidate }) => baselineKey(candidate)), ...Object.keys(failures)];
  return [constantBaseline(shape), linearBaseline(shape)].filter(
    (candidate) => !settled.includes(baselineKey(candidate)),
  );
}

function askForBaselines(run: Run): void {
  const { shape, request } = run.plan;
  const limit = run.state.phase === 'new' ? request.search.timeLimitSeconds : undefined;
  for (const candidate of lackingBaselines(shape, run.state)) {
    const key = baselineKey(candidate);
    const stopAt = candidate.algorithm === 'linear' ? limit && BASELINE_SHARE * limit : undefined;
    run.addTask({
      key,
      work: { kind: 'baseline', candidate },
      ...fitCost(run, [candidate], shape.folds),
      stopAt,
    });
  }
}

/** Adds the tasks that meet a demand, unless they are open already or there is nothing to make it from. */
export function askFor(run: Run, demand: Demand): void {
  const { plan, state, trials } = run;
  const { folds } = plan.shape;
  const key = demandKey(demand);
  switch (demand.kind) {
    case 'baselines':
      return askForBaselines(run);
    case 'estimate': {
      const leaders = leaderSummaries(run);
      const refits = keepsPredictions(plan) && !hasEnded(state) ? 0 : folds;
      const cost = fitCost(
        run,
        leaders.map(({ candidate }) => candidate),
        refits,
      );
      if (leaders.length > 0 && state.estimate === undefined)
        run.addTask({ key, work: { kind: 'estimate', leaders }, ...cost });
      return;
    }
    case 'pruning-path': {
      const candidate = bestTree(run.ranking)?.record.candidate;
      if (candidate)
        run.addTask({
          key,
          work: { kind: 'pruning-path', candidate },
          ...fitCost(run, [candidate], folds + 2),
        });
      return;
    }
    case 'predictions': {
      const recipe = state.choice?.recipe;
      if (recipe)
        run.addTask({ key, work: { kind: 'predictions', recipe }, ...recipeCost(run, recipe, folds) });
      return;
    }
    case 'model': {
      const recipe = plainRecipe(demand.trial, { ...trials[demand.trial].candidate, rowShare: undefined });
      return run.addTask({ key, work: { kind: 'model', recipe }, ...recipeCost(run, recipe, 1) });
    }
    case 'train-scores': {
      const asked = demand.trials.map((trial) => ({ trial, candidate: trials[trial].candidate }));
      const cost = fitCost(
        run,
        asked.map(({ candidate }) => candidate),
        folds,
      );
      return run.addTask({ key, work: { kind: 'train-scores', trials: asked }, ...cost });
    }
  }
}
