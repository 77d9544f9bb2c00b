import type { FeatureTable } from '../table/features.js';
import { applyLink } from './link.js';
import type { LinearMember, LinearTerm, Member, TreeMember } from './member.js';
import { BLOCK_ROWS } from './scan/lanes.js';
import { programFor } from './scan/program.js';
import { scanRounds } from './scan/scan.js';
import { walkRounds } from './walk.js';

/** [rows × predictionWidth], without exposure. `rounds` keeps only a tree member's first so many. */
export function predictMember(member: Member, features: FeatureTable, rounds?: number): Float64Array {
  return applyLink(member.link, rawScores(member, features, rounds), member.base.length);
}

/** [rows × raw scores]: the prediction before its link. */
export function rawScores(member: Member, features: FeatureTable, rounds = Infinity): Float64Array {
  return stagedScores(member, features, [rounds])[0];
}

/** The raw scores after each of several ascending numbers of rounds, in one pass. */
export function stagedScores(
  member: Member,
  features: FeatureTable,
  stops: readonly number[],
): Float64Array[] {
  if (member.kind === 'linear') {
    const scores = linearScores(member, features);
    return stops.map((_, stage) => (stage === 0 ? scores : scores.slice()));
  }
  const kept = stops.map((stop) => Math.min(stop, member.roundWeights.length));
  // Both ways add the same numbers in the same order, so a row's answer does not depend on its batch.
  const program = features.rowCount >= BLOCK_ROWS / 2 ? programFor(member) : null;
  const staged = program
    ? scanRounds(program, features, kept, member.base.length)
    : walkRounds(member, features, kept);
  return staged.map((sums, stage) => sumsToScores(member, sums, kept[stage]));
}

/** What the weighted sum of the first `rounds` is divided by. */
export function roundDivisor({ combine, roundWeights }: TreeMember, rounds = roundWeights.length): number {
  let total = 0;
  for (let round = 0; combine === 'mean' && round < rounds; round++) total += roundWeights[round];
  return total || 1;
}

/** In place: from the weighted leaf values of the first `rounds` to raw scores. */
function sumsToScores(member: TreeMember, sums: Float64Array, rounds: number): Float64Array {
  const { base } = member;
  const divisor = roundDivisor(member, rounds);
  for (let start = 0; start < sums.length; start += base.length) {
    for (let k = 0; k < base.length; k++) sums[start + k] = base[k] + sums[start + k] / divisor;
  }
  return sums;
}

/** What a term adds to raw score `k` for a value of its feature. */
export function termEffect(term: LinearTerm, isCategory: boolean, value: number, k: number): number {
  if (Number.isNaN(value)) return term.missing[k];
  if (isCategory) return term.coefficients[value * term.missing.length + k];
  return term.coefficients[k] * (value - term.center);
}

function linearScores({ base, terms }: LinearMember, { rowCount, columns }: FeatureTable): Float64Array {
  const width = base.length;
  const scores = new Float64Array(rowCount * width);
  for (let row = 0; row < rowCount; row++) scores.set(base, row * width);
  for (const term of terms) {
    const { values, levelCount } = columns[term.feature];
    for (let row = 0; row < rowCount; row++) {
      for (let k = 0; k < width; k++)
        scores[row * width + k] += termEffect(term, levelCount > 0, values[row], k);
    }
  }
  return scores;
}
