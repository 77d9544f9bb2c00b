import { learnerNamed } from '../../learn/learners.js';
import { asLoss, summarize } from '../../metrics/score.js';
import { standardError } from '../choose/pick.js';
import type { Candidate } from '../search/strategy.js';
import type { Run } from './run.js';
import { foldGaps } from './select.js';
import type { Baseline, Choice } from './state.js';

/** With fewer values, every one is at an edge. */
const FEWEST_FOR_AN_EDGE = 3;

const rounded = (score: number): number => Number(score.toPrecision(4));

/** Says what the winner's scores and settings should make the user think again about. */
export function noteResults(run: Run): void {
  const { choice, baselines } = run.state;
  if (!choice) return;
  for (const baseline of baselines) compareWithBaseline(run, choice, baseline);
  if (choice.recipe.parts.length === 1) noteEdges(run, run.trials[choice.trial].candidate);
}

export function notePostponed(run: Run): void {
  run.note(
    'reports_postponed',
    'The time limit left some reports unmade. Each is made on its first request.',
  );
}

function compareWithBaseline(
  run: Run,
  choice: Choice,
  { candidate: { algorithm }, foldScores }: Baseline,
): void {
  const [ours, theirs] = [summarize(choice.foldScores), summarize(foldScores)];
  if (!ours || !theirs || choice.recipe.parts.every(({ candidate }) => candidate.algorithm === algorithm))
    return;
  const lead = asLoss(run.direction, theirs.mean - ours.mean);
  const scores = `${run.plan.request.metric} ${rounded(theirs.mean)} against ${rounded(ours.mean)}`;
  if (algorithm === 'linear' && lead <= 0) {
    run.note(
      'linear_is_better',
      `A plain linear model does at least as well as the best model here (${scores}). Consider the algorithm linear.`,
    );
  }
  if (algorithm === 'constant' && lead <= standardError(foldGaps(choice.foldScores, foldScores))) {
    run.note(
      'no_better_than_constant',
      `Guessing the same for every row does about as well as the best model, or better (${scores}).`,
    );
  }
}

function noteEdges(run: Run, { algorithm, params, space }: Candidate): void {
  const { spaces, request } = run.plan;
  // Pruning paths renumber the spaces, and the simplest model is meant to be at an edge.
  if (
    space === undefined ||
    spaces.some(({ alongPath }) => alongPath) ||
    request.search.select === 'simplest'
  )
    return;
  for (const [name, domain] of Object.entries(spaces.at(space)?.domains ?? {})) {
    const best = params[name];
    const numbers = 'values' in domain ? domain.values.filter((value) => typeof value === 'number') : [];
    if (typeof best !== 'number' || numbers.length < FEWEST_FOR_AN_EDGE) continue;
    const { schema } = learnerNamed(algorithm).params[name];
    const hasNoLimit = 'values' in domain && domain.values.includes(null);
    const canFall =
      best > 0 && best !== 1 && schema.safeParse(Number.isInteger(best) ? best - 1 : best / 2).success;
    const canRise =
      !hasNoLimit && best !== 1 && schema.safeParse(Number.isInteger(best) ? best + 1 : best * 1.01).success;
    const lower = canFall && numbers.every((value) => value >= best);
    if (!lower && !(canRise && numbers.every((value) => value <= best))) continue;
    run.note(
      'best_at_edge',
      `The best ${name}, ${best}, is the ${lower ? 'lowest' : 'highest'} that was tried. Try ${lower ? 'lower' : 'higher'} values too.`,
    );
  }
}
