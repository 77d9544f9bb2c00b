import type { TrainingData } from '../../learn/learner.js';
import { type DerivedFeature, deriveFeature } from '../../model/features.js';
import type { Member } from '../../model/member.js';
import type { Feature } from '../../model/model.js';
import { LEAF } from '../../model/trees.js';
import type { FeatureColumn } from '../../table/features.js';
import type { Problem } from '../problem.js';

type WithoutOperands<Kind> = Kind extends unknown ? Omit<Kind, 'of'> : never;
export type Formula = WithoutOperands<DerivedFeature>;

/** One of the problem's features. */
export interface OwnTerm {
  readonly index: number;
  readonly column: FeatureColumn;
}

/** A feature that has no number yet, and so names its operands directly. */
export interface DerivedTerm {
  readonly formula: Formula;
  readonly of: readonly Term[];
  /** On training rows it may differ from the formula, as an out-of-fold encoding does. */
  readonly column: FeatureColumn;
}

export type Term = OwnTerm | DerivedTerm;

export function ownTerms({ data }: Problem): OwnTerm[] {
  return data.features.columns.map((column, index) => ({ index, column }));
}

export function derive(formula: Formula, of: readonly Term[]): DerivedTerm {
  const feature = { ...formula, of: [...of.keys()] } as DerivedFeature;
  return {
    formula,
    of,
    column: deriveFeature(
      feature,
      of.map(({ column }) => column),
    ),
  };
}

/** The data with these terms as its features. */
export function dataWith(data: TrainingData, terms: readonly Term[]): TrainingData {
  return {
    ...data,
    features: { rowCount: data.target.values.length, columns: terms.map(({ column }) => column) },
    featureNames: terms.map((term) => ('index' in term ? data.featureNames[term.index] : term.formula.kind)),
  };
}

/** Gives a member's features new numbers. */
export function movedMember(member: Member, moved: (feature: number) => number): Member {
  if (member.kind === 'linear') {
    return { ...member, terms: member.terms.map((term) => ({ ...term, feature: moved(term.feature) })) };
  }
  const feature = member.trees.feature.map((index) => (index === LEAF ? LEAF : moved(index)));
  return { ...member, trees: { ...member.trees, feature } };
}

/** Numbers the terms that a member uses, and their operands, on from the problem's own features. */
export function numberTerms(
  member: Member,
  terms: readonly Term[],
  ownCount: number,
): { member: Member; derived: Feature[] } {
  const derived: Feature[] = [];
  const numbers = new Map<Term, number>();
  const numberOf = (term: Term): number => {
    if ('index' in term) return term.index;
    const number =
      numbers.get(term) ?? ownCount + enter({ ...term.formula, of: term.of.map(numberOf) } as Feature);
    numbers.set(term, number);
    return number;
  };
  const enter = (feature: Feature): number => derived.push(feature) - 1;
  return { member: movedMember(member, (index) => numberOf(terms[index])), derived };
}
