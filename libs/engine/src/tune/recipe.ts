import { createHash } from 'node:crypto';
import { toBinary } from '../model/format/binary.js';
import type { Feature, Model } from '../model/model.js';
import { movedMember } from './derive/term.js';
import { fitCandidate, type Fitted } from './fit-candidates.js';
import type { Problem } from './problem.js';
import type { Candidate } from './search/strategy.js';

export interface Part {
  readonly trial: number;
  readonly candidate: Candidate;
  /** The parts' weights sum to 1. */
  readonly weight: number;
}

/** How a model is made from trials. Plain JSON. */
export interface Recipe {
  readonly parts: readonly Part[];
  readonly calibration?: { readonly slope: number; readonly intercepts: readonly number[] };
  readonly threshold?: number;
  /** The members are each part's fold models, part by part, and not a fit on all rows. */
  readonly averagesFolds?: boolean;
}

export function plainRecipe(trial: number, candidate: Candidate): Recipe {
  return { parts: [{ trial, candidate, weight: 1 }] };
}

export function firstParts(recipe: Recipe, count: number): Recipe {
  if (count >= recipe.parts.length) return recipe;
  const parts = recipe.parts.slice(0, count);
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  return { ...recipe, parts: parts.map((part) => ({ ...part, weight: part.weight / total })) };
}

/** @param fits [parts][fits]. A part's fits share its weight equally. */
export function assembleModel(blank: Problem['blank'], recipe: Recipe, fits: readonly Fitted[][]): Model {
  const features = [...blank.features];
  // Fits share many features, such as the crosses, which are large.
  const numbers = new Map<string, number>();
  const members = recipe.parts.flatMap(({ weight }, part) =>
    fits[part].map(({ member, derived }) => {
      const places = [...blank.features.keys()];
      const moved = (feature: number): number => places[feature];
      for (const feature of derived) {
        const renumbered = movedFeature(feature, moved);
        const key = createHash('sha256').update(toBinary(renumbered)).digest('base64');
        const number = numbers.get(key) ?? features.push(renumbered) - 1;
        numbers.set(key, number);
        places.push(number);
      }
      return {
        weight: weight / fits[part].length,
        member: derived.length ? movedMember(member, moved) : member,
      };
    }),
  );
  const { calibration, threshold = blank.threshold } = recipe;
  return {
    ...blank,
    features,
    members,
    threshold,
    calibration: calibration && { ...calibration, intercepts: Float64Array.from(calibration.intercepts) },
  };
}

function movedFeature(feature: Feature, moved: (feature: number) => number): Feature {
  return feature.kind === 'input' ? feature : ({ ...feature, of: feature.of.map(moved) } as Feature);
}

export interface FoldModelOptions {
  /** The recipe's model. If it averages its folds, nothing is fitted again. */
  readonly model?: Model;
  readonly shouldStop?: () => boolean;
}

/** The recipe's model as learned from one fold's training rows, or from ALL_ROWS. */
export function foldModel(
  problem: Problem,
  recipe: Recipe,
  fold: number,
  { model, shouldStop }: FoldModelOptions = {},
): Model {
  if (model && recipe.averagesFolds) {
    const folds = problem.folds.length;
    const members = model.members.filter((_, index) => index % folds === fold);
    return { ...model, members: members.map(({ weight, member }) => ({ weight: weight * folds, member })) };
  }
  const fits = recipe.parts.map(({ candidate }) => [
    fitCandidate(problem, candidate, { fold, shouldStop }).fitted,
  ]);
  return assembleModel(problem.blank, recipe, fits);
}
