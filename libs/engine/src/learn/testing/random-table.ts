import { times } from './fit.js';

/** Numbers with many values, with few, with gaps and mostly zero, and a category of `levels` with gaps. */
export function randomColumns(random, rowCount, levels) {
  const gaps = (make) => times(rowCount, () => (random.uniform() < 0.15 ? NaN : make()));
  const numbers = [
    times(rowCount, () => random.normal()),
    times(rowCount, () => random.below(4)),
    gaps(() => random.below(30)),
    times(rowCount, () => (random.uniform() < 0.07 ? random.normal() : 0)),
  ];
  return levels > 0 ? [...numbers, { codes: gaps(() => random.below(levels)), levels }] : numbers;
}
