import { learnerNamed } from '../../learn/learners.js';
import { scoreRows } from '../../metrics/score.js';
import { gather } from '../../table/rows.js';
import { predictionWidth } from '../../table/target.js';
import { ALL_ROWS, fitSeed, trainingRows } from '../fit-candidates.js';
import type { Problem } from '../problem.js';
import type { Recipe } from '../recipe.js';
import type { Candidate } from '../search/strategy.js';
import { problemShape, settingsOf } from '../settings.js';

/** Rows × classes scored at each stop. */
const MOST_CELLS = 40_000;

/** The recipe's one bootstrapped forest, if that is all it is. */
export function baggedCandidate(
  { parts, averagesFolds }: Recipe,
  shape: ReturnType<typeof problemShape>,
): Candidate | undefined {
  const [{ candidate }] = parts;
  const isPlain = parts.length === 1 && !averagesFolds && !candidate.features?.length;
  return isPlain && settingsOf(candidate, shape).bootstrap === true ? candidate : undefined;
}

/** Grows the final forest again, and scores each row by the trees that did not see it, as trees are added. */
export function outOfBagScores(
  problem: Problem,
  candidate: Candidate,
  stops: readonly number[],
  shouldStop?: () => boolean,
): (number | null)[] {
  const { data, metric } = problem;
  const settings = settingsOf(candidate, problemShape(problem));
  const rows = trainingRows(problem, ALL_ROWS);
  const width = predictionWidth(data.target);
  const step = Math.ceil((rows.length * width) / MOST_CELLS);
  const sampled = rows.filter((row) => row % step === 0);
  const scores = stops.map((): number | null => null);
  const variants = stops.map((n_estimators) => ({ ...settings, n_estimators }));
  const request = { data, rows, variants, seed: fitSeed(problem, ALL_ROWS), outOfBag: true, shouldStop };
  learnerNamed(candidate.algorithm).fit(request, ({ variant, outOfBag }) => {
    if (!outOfBag) return;
    const unseen = sampled.filter((row) => !Number.isNaN(outOfBag[row * width]));
    scores[variant] = scoreRows(metric, data.target, unseen, gather(outOfBag, unseen, width));
  });
  return scores;
}
