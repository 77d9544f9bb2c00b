import { sortedNumbers } from '../../kernels/sorted-numbers.js';
import { featureSources } from '../../model/features.js';
import { selectRows, sliceRows } from '../../model/inputs.js';
import type { Input, Model } from '../../model/model.js';
import type { FeatureTable } from '../../table/features.js';
import { InputError, unknownName } from '../../table/input-error.js';
import type { Target } from '../../table/target.js';
import { cellOf, shownClass } from '../cells.js';
import type { PartialDependence } from '../schemas/reports.js';
import { repeatRows } from '../what-if/altered-features.js';
import { predictAltered } from '../what-if/predict-altered.js';
import { MOST_VARIANTS_AT_ONCE } from '../what-if/variant-scores.js';
import { affordable, sampleRows, totalTrees } from './sample.js';

export interface DependenceOptions {
  /** One name, or two. */
  readonly columns: readonly string[];
  /** The first column's grid: numbers, or codes of categories. */
  readonly at?: readonly number[];
  readonly individual?: number;
  readonly class?: string;
}

const GRID_SIZES = [30, 15];
/** Rows × trees × passes over them. Under a second. */
const BUDGET = 8e6;
/** A pass is what this many points cost. */
const POINTS_IN_A_PASS = 30;
/** Values of altered features and predictions that are held at once. */
const BATCH_CELLS = 2 ** 22;
const PREDICTIONS_HELD = 3;
const ROWS = { fewest: 200, most: 5000, drawn: 500 };

export function inputNamed(inputs: readonly Pick<Input, 'name'>[], name: string): number {
  const names = inputs.map((input) => input.name);
  if (!names.includes(name)) throw unknownName('feature', name, names, '/feature');
  return names.indexOf(name);
}

/** The mean prediction when every row is given each value of a grid, and keeps its other columns. */
export function partialDependence(
  model: Model,
  all: { inputs: FeatureTable; target?: Target },
  options: DependenceOptions,
): PartialDependence {
  const chosen = options.columns.map((name) => inputNamed(model.inputs, name));
  const k = shownClass(model, options.class);
  const grids = chosen.map((input, axis) =>
    axis === 0 && options.at
      ? options.at
      : gridOf(model.inputs[input], all.inputs.columns[input].values, GRID_SIZES[chosen.length - 1]),
  );
  const points = grids[0].flatMap((x) => grids.at(1)?.map((y) => [x, y]) ?? [[x]]);
  const passes = Math.ceil(points.length / POINTS_IN_A_PASS);
  const most = Math.max(
    affordable(BUDGET, passes * (totalTrees(model) + 1), ROWS.fewest, ROWS.most),
    options.individual ?? 0,
  );
  const rows = sampleRows(all.inputs.rowCount, most);
  const weights = Array.from(rows, (row) => all.target?.weights?.[row] ?? 1);
  const totalWeight = weights.reduce((sum, weight) => sum + weight, 0);
  const curves = predictAtPoints(model, selectRows(all.inputs, rows), chosen, points, k);
  const means = curves.map(
    (curve) => curve.reduce((sum, value, row) => sum + weights[row] * value, 0) / totalWeight,
  );
  const [grid, secondGrid] = grids.map((values, axis) =>
    values.map((value) => cellOf(model.inputs[chosen[axis]], value)),
  );
  const isPair = chosen.length === 2;
  return {
    features: chosen.map((input) => ({ name: model.inputs[input].name, type: model.inputs[input].type })),
    target: model.target,
    class: model.classes.at(k),
    rows: rows.length,
    grid,
    secondGrid,
    average: isPair
      ? grid.map((_, x) => means.slice(x * secondGrid.length, (x + 1) * secondGrid.length))
      : means,
    individual: options.individual
      ? Array.from(sampleRows(rows.length, options.individual), (row) => curves.map((curve) => curve[row]))
      : undefined,
    points: Array.from(sampleRows(all.inputs.rowCount, ROWS.drawn), (row) => {
      const [x, y] = chosen.map((input) =>
        cellOf(model.inputs[input], all.inputs.columns[input].values[row]),
      );
      const actual = all.target?.values[row];
      return {
        x,
        y,
        actual: actual !== undefined && model.task === 'classification' ? +(actual === k) : actual,
      };
    }),
  };
}

/** How many features have a value for each point: those that the inputs alter, and their operands. */
function featuresRemade(model: Model, chosen: number[]): number {
  const sources = featureSources(model);
  const remade = model.features.flatMap((feature, index) => {
    if (!sources[index].some((input) => chosen.includes(input))) return [];
    return feature.kind === 'input' ? index : [index, ...feature.of];
  });
  return new Set(remade).size;
}

/** [points][rows] */
function predictAtPoints(
  model: Model,
  inputs: FeatureTable,
  chosen: number[],
  points: number[][],
  k: number,
): Float64Array[] {
  const width = Math.max(model.classes.length, 1);
  const cellsPerPoint = featuresRemade(model, chosen) + PREDICTIONS_HELD * width;
  const curves = points.map(() => new Float64Array(inputs.rowCount));
  for (let start = 0; start < points.length; start += MOST_VARIANTS_AT_ONCE) {
    const some = points.slice(start, start + MOST_VARIANTS_AT_ONCE);
    const variants = some.length;
    const axes = chosen.map((_, axis) => Float64Array.from(some, (point) => point[axis]));
    const batchRows = Math.ceil(BATCH_CELLS / variants / cellsPerPoint);
    for (let first = 0; first < inputs.rowCount; first += batchRows) {
      const batch = sliceRows(inputs, first, batchRows);
      const alteration = (): Map<number, Float64Array> =>
        new Map(chosen.map((input, axis) => [input, repeatRows(axes[axis], batch.rowCount, variants)]));
      const [predictions] = predictAltered(model, { inputs: batch, count: 1, alteration, variants });
      for (let row = 0, at = k; row < batch.rowCount; row++) {
        for (let point = start; point < start + variants; point++, at += width)
          curves[point][first + row] = predictions[at];
      }
    }
  }
  return curves;
}

/** The commonest categories; a number's own values if they are few; else even steps over all but its extremes. */
function gridOf({ name, levels }: Input, column: Float64Array, size: number): number[] {
  const sorted = sortedNumbers(column);
  const present = sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
  if (present.length === 0) throw new InputError(`"${name}" is empty in these rows.`, '/feature');
  if (levels) {
    const counts = new Uint32Array(levels.length);
    for (const code of present) counts[code]++;
    const commonest = [...levels.keys()]
      .filter((code) => counts[code] > 0)
      .sort((a, b) => counts[b] - counts[a]);
    return commonest.slice(0, size).sort((a, b) => a - b);
  }
  const distinct = present.filter((value, at) => at === 0 || value !== present[at - 1]);
  if (distinct.length <= size) return Array.from(distinct);
  const cut = Math.floor(present.length / 100);
  const trimmed = [present[cut], present[present.length - 1 - cut]];
  const [low, high] = trimmed[0] < trimmed[1] ? trimmed : [distinct[0], distinct[distinct.length - 1]];
  return Array.from({ length: size }, (_, step) => low + ((high - low) * step) / (size - 1));
}
