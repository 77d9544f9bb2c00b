import type { CandidateSplit } from '../model/candidate-split.js';
import type { RunningSide } from './running-side.js';
import type { ValueGroups } from './value-groups.js';

export type Parting = Pick<CandidateSplit, 'left' | 'right' | 'impurity'>;

/** The ways to part groups that stand in some order. Cut c sends the first c + 1 of them left. */
export class Cuts {
  constructor(
    private readonly groups: ValueGroups,
    readonly order: Uint32Array,
    private readonly newSide: () => RunningSide,
  ) {}

  /** [cuts]. The children's summed weight × impurity. */
  costs(): Float64Array {
    const costs = new Float64Array(this.order.length - 1);
    for (const isLeft of [true, false]) this.sweep(isLeft, (cut, side) => (costs[cut] += side.cost()));
    return costs;
  }

  /** Describing a cut takes far longer than costing it, so only those asked for are described. */
  describe(cuts: readonly number[]): Map<number, Parting> {
    if (cuts.length === 0) return new Map();
    const isAsked = new Uint8Array(this.order.length);
    for (const cut of cuts) isAsked[cut] = 1;
    const [lefts, rights] = [true, false].map((isLeft) => {
      const sides = new Map<number, Parting['left']>();
      this.sweep(isLeft, (cut, side) => isAsked[cut] && sides.set(cut, side.describe()));
      return sides;
    });
    return new Map(
      cuts.map((cut) => {
        const [left, right] = [lefts.get(cut)!, rights.get(cut)!];
        const cost = left.weight * left.impurity + right.weight * right.impurity;
        return [cut, { left, right, impurity: cost / (left.weight + right.weight) }];
      }),
    );
  }

  private sweep(isLeft: boolean, visit: (cut: number, side: RunningSide) => unknown): void {
    const { order } = this;
    const { starts, rows } = this.groups;
    const side = this.newSide();
    for (let step = 0; step < order.length - 1; step++) {
      const cut = isLeft ? step : order.length - 2 - step;
      const group = order[isLeft ? cut : cut + 1];
      side.add(rows, starts[group], starts[group + 1]);
      visit(cut, side);
    }
  }
}
