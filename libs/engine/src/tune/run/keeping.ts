import { predictionWidth } from '../../table/target.js';
import type { Plan } from '../request/plan.js';
import type { Run } from './run.js';
import type { LeaderSummary } from './tasks.js';
import { foldMean, type Ranked } from './trial-record.js';

const MOST_LEADERS = 256;
/** Rows, and numbers, of out-of-fold predictions. */
const KEPT = {
  mostRows: 40_000,
  fewestRows: 2_000,
  byTrial: 400_000,
  byGrid: 8_000_000,
  byLeaders: 16_000_000,
};
/** Tree nodes in the stored fold models of all leaders: about a gigabyte. */
const KEPT_NODES = 25_000_000;

/** Whether the model is chosen from out-of-fold predictions, and not from the scores alone. */
export function blends({ request: { search } }: Plan): boolean {
  return search.ensemble || search.strategy === 'auto';
}

/** Whether the model may be the average of its fold models, so that nothing is fitted again. */
export function mayAverageFolds({ request, shape }: Plan): boolean {
  return request.search.ensemble && !shape.hasTimes && request.test?.refit !== true;
}

export function keepsPredictions(plan: Plan): boolean {
  return blends(plan) || plan.request.reports.includes('estimate');
}

const numbersPerRow = ({ shape, request }: Plan): number => predictionWidth(shape) * request.cv.repeats;

/** The share of rows whose out-of-fold predictions are kept. Every trial writes them, so many trials keep few. */
export function keptShare(plan: Plan): number {
  const trials = blends(plan) ? 1 : (plan.trials ?? MOST_LEADERS);
  const rows = Math.min(KEPT.byTrial, KEPT.byGrid / trials) / numbersPerRow(plan);
  return Math.min(1, Math.max(KEPT.fewestRows, Math.min(KEPT.mostRows, rows)) / plan.shape.rows);
}

/** The best trials, as far as the budgets go. One that has dropped out never returns, so order of arrival is no matter. */
export function leading(plan: Plan, ranking: readonly Ranked[]): Ranked[] {
  const numbers = keptShare(plan) * plan.shape.rows * numbersPerRow(plan);
  const best = ranking.slice(0, Math.min(MOST_LEADERS, Math.ceil(KEPT.byLeaders / numbers)));
  if (!mayAverageFolds(plan)) return best;
  let nodes = 0;
  return best.filter(
    (trial, place) => (nodes += storedNodes(plan, trial.nodes)) <= KEPT_NODES || place === 0,
  );
}

/** The nodes that a trial with fold models of this size stores: none, if no model could hold them. */
export function storedNodes({ request, shape }: Plan, foldNodes: number): number {
  const nodes = foldNodes * shape.folds;
  return nodes <= Math.min(request.search.maxNodes ?? Infinity, KEPT_NODES / 2) ? nodes : 0;
}

export function leaderSummaries(run: Run): LeaderSummary[] {
  return leading(run.plan, run.ranking).map(({ record, foldScores, nodes }) => ({
    trial: record.number,
    candidate: record.candidate,
    foldScores,
    nodes,
    rounds: foldMean(record, 'rounds') ?? 0,
  }));
}
