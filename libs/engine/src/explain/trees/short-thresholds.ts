import type { Feature, Model } from '../../model/model.js';
import type { Trees } from '../../model/trees.js';

const MOST_DIGITS = 17;
/** Relative errors: what adding and halving decimals leaves, and what keeps about six digits. */
const SLACK = { noise: 1e-12, unending: 5e-6 };
/** An unending threshold moves by at most this share of the way to the member's next. */
const SHARE_OF_GAP = 0.01;

/** Its values have no last digit, however few the user's columns have. */
function isUnending(feature: Feature): boolean {
  return feature.kind === 'datePart' ? feature.part === 'hour' : /ratio|projection/.test(feature.kind);
}

/** The nearest on either side of a place, in ascending numbers. */
function around(sorted: Float64Array, isAbove: (value: number) => boolean): [below: number, above: number] {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isAbove(sorted[middle])) high = middle;
    else low = middle + 1;
  }
  return [sorted[low - 1] ?? -Infinity, sorted[low] ?? Infinity];
}

/** The thresholds of one member's questions, each in as few digits as its feature's values allow. */
export class ShortThresholds {
  /** By feature, ascending. */
  private readonly thresholds = new Map<number, Float64Array>();
  private readonly lookedUp = new Map<number, Float64Array>();

  constructor(
    private readonly model: Model,
    private readonly trees: Trees,
  ) {}

  at(node: number): number {
    const threshold = this.trees.threshold[node];
    const isTrue = this.testFor(this.trees.feature[node], threshold);
    for (let digits = 1; digits < MOST_DIGITS; digits++) {
      const rounded = Number(threshold.toPrecision(digits));
      if (isTrue(rounded)) return rounded;
    }
    return threshold;
  }

  private testFor(index: number, threshold: number): (rounded: number) => boolean {
    const feature = this.model.features[index];
    const within = (slack: number) => (rounded: number) => Math.abs(rounded - threshold) <= slack;
    const size = Math.abs(threshold);
    if (feature.kind === 'lookup') {
      // The model holds every value that it can take.
      const values =
        this.lookedUp.get(index) ?? Float64Array.from([...feature.values, feature.missing]).sort();
      this.lookedUp.set(index, values);
      const [below, above] = around(values, (value) => value > threshold);
      const isNear = within(this.gapAt(index, threshold) / 3);
      return (rounded) => rounded >= below && rounded < above && isNear(rounded);
    }
    if (isUnending(feature))
      return within(Math.min(size * SLACK.unending, this.gapAt(index, threshold) * SHARE_OF_GAP));
    if (feature.kind !== 'input') return within(size * SLACK.noise);
    const largest = Math.max(size, ...(this.model.inputs[feature.input].range ?? []).map(Math.abs));
    return within(Math.min(size * SLACK.noise, largest * Number.EPSILON));
  }

  /** How far off the member's nearest other threshold is. Two questions that differ must read differently. */
  private gapAt(index: number, threshold: number): number {
    const { trees } = this;
    const sorted =
      this.thresholds.get(index) ?? trees.threshold.filter((_, node) => trees.feature[node] === index).sort();
    this.thresholds.set(index, sorted);
    const noise = Math.abs(threshold) * SLACK.noise;
    const [below] = around(sorted, (other) => other >= threshold - noise);
    const [, above] = around(sorted, (other) => other > threshold + noise);
    return Math.min(threshold - below, above - threshold);
  }
}
