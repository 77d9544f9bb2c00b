import type { Trees } from './trees.js';

/**
 * From raw scores to a prediction.
 * - `identity`: the number itself, or one share per class
 * - `log`: exp(raw)
 * - `logit`: one raw score, the log odds of the second of two classes
 * - `softmax`: one raw score per class
 */
export type Link = 'identity' | 'log' | 'logit' | 'softmax';

/**
 * raw = base + Σ over rounds of roundWeights[round] × the leaf values of that round's trees, where
 * `mean` divides the sum by the sum of the weights. A tree of width 1 adds to raw score number
 * (tree mod base.length); a wider tree adds to all.
 */
export interface TreeMember {
  readonly kind: 'trees';
  readonly algorithm: string;
  readonly link: Link;
  /** [raw scores] */
  readonly base: Float64Array;
  readonly combine: 'sum' | 'mean';
  /** 1, except for a tree per class in boosting and a whole posterior draw in BART. */
  readonly treesPerRound: number;
  /** [rounds]. All 1, except for AdaBoost's say. */
  readonly roundWeights: Float64Array;
  readonly trees: Trees;
  /** [rounds]. AdaBoost's weighted training error. */
  readonly roundErrors?: Float64Array;
  /** [rounds]. BART's draw of the noise's standard deviation. */
  readonly roundNoise?: Float64Array;
}

/** What one feature adds to each raw score. */
export interface LinearTerm {
  readonly feature: number;
  /** For a number, [raw scores], times (value − center). For a category, [levels × raw scores]. */
  readonly coefficients: Float64Array;
  /** The training mean of a number; 0 for a category. */
  readonly center: number;
  /** [raw scores]. Added instead when the value is missing. */
  readonly missing: Float64Array;
}

/** raw = base + Σ terms. Terms average to 0 over the training rows. The constant guess has none. */
export interface LinearMember {
  readonly kind: 'linear';
  readonly algorithm: string;
  readonly link: Link;
  /** [raw scores] */
  readonly base: Float64Array;
  readonly terms: readonly LinearTerm[];
}

/** What one fit produces. With exposure, it predicts the rate. */
export type Member = TreeMember | LinearMember;

export function weightOfTree({ roundWeights, treesPerRound }: TreeMember, tree: number): number {
  return roundWeights[Math.floor(tree / treesPerRound)];
}

/** The first of the raw scores that a tree adds to. */
export function firstScoreOf({ trees, base }: TreeMember, tree: number): number {
  return trees.width === 1 ? tree % base.length : 0;
}

export function roundCount(member: Member): number {
  return member.kind === 'trees' ? member.roundWeights.length : 0;
}
