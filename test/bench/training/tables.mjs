import { appendFileSync, writeFileSync } from 'node:fs';
import { Random } from '#engine/table/random.js';

/** A curve, an interaction and a slope in the first eight numbers. */
const signal = (x) =>
  Math.sin(2 * x[0]) + x[1] * (x[2] > 0.3 ? 1 : -0.4) + 0.4 * (x[3] + x[4] - x[5]) + 0.3 * x[6] * x[7];

/**
 * Writes a seeded CSV with the target `y`, the folds in `fold` and, if weighted, weights in `weight`.
 * `levels` adds a category of each size. `zeros` and `gaps` are shares of the numbers.
 */
export function writeTable(
  path,
  { rows, numbers, levels = [], classes = 2, zeros = 0, gaps = 0, weighted, folds = 5 },
) {
  const random = new Random(rows + numbers);
  const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const effects = levels.map((count) => list(count, () => 0.5 * random.normal()));
  const centers = list(classes, () => list(numbers, () => random.normal()));
  const names = [...list(numbers, (i) => `x${i}`), ...list(levels.length, (i) => `c${i}`), 'y', 'fold'];
  writeFileSync(path, `${names.join()}${weighted ? ',weight' : ''}\n`);

  const line = (row) => {
    const label = random.below(classes);
    const x = list(numbers, (i) =>
      random.uniform() < zeros ? 0 : random.normal() + (classes > 2 ? centers[label][i] : 0),
    );
    const codes = levels.map((count) => Math.floor(count * random.uniform() ** 2));
    const score =
      codes.reduce((sum, code, i) => sum + effects[i][code], signal(x) / Math.sqrt(1 - zeros)) +
      random.normal();
    const y = classes === 0 ? score.toFixed(4) : `class${classes > 2 ? label : Number(score > 0)}`;
    const cells = x.map((value) => (random.uniform() < gaps ? '' : Math.round(value * 1e4) / 1e4));
    const weight = weighted ? [(0.1 + 3 * random.uniform()).toFixed(3)] : [];
    return `${[...cells, ...codes.map((code) => `v${code}`), y, row % folds, ...weight].join()}\n`;
  };
  for (let start = 0; start < rows; start += 10_000) {
    appendFileSync(path, list(Math.min(10_000, rows - start), (i) => line(start + i)).join(''));
  }
}
