import type { Link } from './member.js';

/**
 * Turns raw scores [rows × rawWidth] into predictions [rows × width]. It works in place, except that
 * `logit` widens one score into two probabilities.
 */
export function applyLink(link: Link, raw: Float64Array, rawWidth: number): Float64Array {
  switch (link) {
    case 'identity':
      return raw;
    case 'log':
      for (let i = 0; i < raw.length; i++) raw[i] = Math.exp(raw[i]);
      return raw;
    case 'logit':
      return bothProbabilities(raw);
    case 'softmax':
      for (let start = 0; start < raw.length; start += rawWidth) softmax(raw, start, start + rawWidth);
      return raw;
  }
}

function bothProbabilities(logOdds: Float64Array): Float64Array {
  const probabilities = new Float64Array(2 * logOdds.length);
  for (let row = 0; row < logOdds.length; row++) {
    // Each side is its own quotient, so that the smaller one keeps its digits.
    const odds = Math.exp(-Math.abs(logOdds[row]));
    const likelier = logOdds[row] >= 0 ? 1 : 0;
    probabilities[2 * row + likelier] = 1 / (1 + odds);
    probabilities[2 * row + 1 - likelier] = odds / (1 + odds);
  }
  return probabilities;
}

function softmax(scores: Float64Array, start: number, end: number): void {
  let largest = -Infinity;
  let sum = 0;
  for (let k = start; k < end; k++) largest = Math.max(largest, scores[k]);
  for (let k = start; k < end; k++) sum += scores[k] = Math.exp(scores[k] - largest);
  for (let k = start; k < end; k++) scores[k] /= sum;
}
