import type { Best } from '#contracts/jobs.js';
import { summarize } from '#engine/metrics/score.js';
import type { Choice } from '#engine/tune/run/state.js';

export function describeChoice({ trial, recipe: { parts }, foldScores }: Choice): Omit<Best, 'modelId'> {
  const { mean, std } = summarize(foldScores) ?? { mean: NaN, std: NaN };
  const members = parts.map(({ trial: number, candidate: { algorithm, params }, weight }) => ({
    trialId: String(number),
    algorithm,
    params,
    weight,
  }));
  const { algorithm, params } = members.length > 1 ? { algorithm: 'ensemble', params: {} } : members[0];
  return {
    trialId: String(trial),
    algorithm,
    params,
    cvScore: mean,
    cvStd: std,
    members: members.length > 1 ? members : undefined,
  };
}
