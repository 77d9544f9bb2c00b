import type { Model } from '../model/model.js';
import type { FeatureTable } from '../table/features.js';
import type { Finding } from '../table/finding.js';
import { spell } from './cells.js';

/** Counts the values outside the training range, over any number of batches. */
export class RangeWatch {
  private readonly strays = new Map<number, { count: number; example: number }>();

  constructor(private readonly model: Model) {}

  see({ columns }: FeatureTable): void {
    this.model.inputs.forEach(({ range }, input) => {
      if (!range || input === this.model.exposure) return;
      const [low, high] = range;
      const { values } = columns[input];
      for (let row = 0; row < values.length; row++) {
        if (!(values[row] < low || values[row] > high)) continue;
        const stray = this.strays.get(input) ?? { count: 0, example: values[row] };
        stray.count++;
        this.strays.set(input, stray);
      }
    });
  }

  get findings(): Finding[] {
    const hasTrees = this.model.members.some(({ member }) => member.kind === 'trees');
    const effect = hasTrees
      ? 'Trees cannot follow a trend there, and answer as at the edge.'
      : 'The model has no evidence there.';
    return [...this.strays].map(([input, { count, example }]) => {
      const { name, type, range = [] } = this.model.inputs[input];
      const span = range.map((end) => spell(type, end)).join(' to ');
      const rows = count === 1 ? '1 row' : `${count} rows`;
      const message = `"${name}" is outside its training range, ${span}, in ${rows}, such as ${spell(type, example)}. ${effect}`;
      return { code: 'outside_training_range', message, column: name };
    });
  }
}
