import { factorise, solveLower, solveUpper } from '../../learn/linear/cholesky.js';
import { moments } from '../../learn/linear/design.js';
import { Random } from '../../table/random.js';
import { tamed } from './segments.js';
import { sampleRows, type Site, typeOf } from './survey.js';
import { derive, type DerivedTerm } from './term.js';

const SAMPLE_ROWS = 4000;
const MOST_OPERANDS = 40;
const DIRECTIONS = 24;
const NEIGHBOURS = 0.1;
const RIDGE = 0.03;

/** Rows as points: [points × size], each axis with mean 0 and deviation 1. */
interface Cloud {
  readonly size: number;
  readonly points: Float64Array;
}

function nearest({ size, points }: Cloud, anchor: number, count: number): number[] {
  const distances = new Float64Array(points.length / size);
  for (let point = 0; point < distances.length; point++) {
    let sum = 0;
    for (let axis = 0; axis < size; axis++)
      sum += (points[point * size + axis] - points[anchor * size + axis]) ** 2;
    distances[point] = sum;
  }
  const reach = distances.toSorted()[Math.min(count, distances.length) - 1];
  return [...distances.keys()].filter((point) => distances[point] <= reach);
}

/** The ridge slopes of an outcome on some points. For "is of this class", that is Fisher's discriminant. */
function slopes(
  { size, points }: Cloud,
  chosen: readonly number[],
  outcome: (point: number) => number,
): Float64Array {
  const center = new Float64Array(size);
  for (const point of chosen)
    for (let axis = 0; axis < size; axis++) center[axis] += points[point * size + axis] / chosen.length;
  const scatter = new Float64Array(size * size);
  const pull = new Float64Array(size);
  const offset = new Float64Array(size);
  for (const point of chosen) {
    const value = outcome(point);
    for (let i = 0; i < size; i++) {
      offset[i] = points[point * size + i] - center[i];
      pull[i] += offset[i] * value;
      for (let j = 0; j <= i; j++) scatter[i * size + j] += offset[i] * offset[j];
    }
  }
  for (let axis = 0; axis < size; axis++) scatter[axis * size + axis] += RIDGE * chosen.length;
  const factor = factorise(scatter, size);
  return solveUpper(factor, solveLower(factor, pull));
}

/** Slanted axes for the trees: the directions in which the target changes, overall and around random rows. */
export function projections(site: Site): DerivedTerm[] {
  const { problem, seed } = site;
  const { values: targets, classCount, exposure } = problem.data.target;
  const rows = sampleRows(site.rows, SAMPLE_ROWS, seed);
  const operands = site
    .ranked()
    .filter((term) => typeOf(problem, term) === 'number')
    .slice(0, MOST_OPERANDS)
    .flatMap((term) => tamed(term, rows) ?? []);
  const size = operands.length;
  if (size < 2) return [];

  const spreads = operands.map(({ column }) => moments(column.values, rows));
  const points = new Float64Array(rows.length * size).map((_, at) => {
    const { mean, deviation } = spreads[at % size];
    return (operands[at % size].column.values[rows[Math.floor(at / size)]] - mean) / deviation;
  });
  const cloud = { size, points };
  const random = new Random(seed);
  const terms: DerivedTerm[] = [];
  for (let attempt = 0; attempt < 3 * DIRECTIONS && terms.length < DIRECTIONS; attempt++) {
    const anchor = random.below(rows.length);
    const count = attempt === 0 ? rows.length : Math.max(8 * size, Math.ceil(NEIGHBOURS * rows.length));
    const outcome = (point: number): number => {
      const row = rows[point];
      return classCount > 0
        ? Number(targets[row] === targets[rows[anchor]])
        : targets[row] / (exposure?.[row] ?? 1);
    };
    const chosen = nearest(cloud, anchor, count);
    if (chosen.every((point) => outcome(point) === outcome(anchor))) continue;
    const coefficients = slopes(cloud, chosen, outcome).map((slope, axis) => slope / spreads[axis].deviation);
    terms.push(derive({ kind: 'projection', coefficients }, operands));
    if (count >= rows.length && attempt > 0 && classCount <= 2) break;
  }
  return terms;
}
