import { factorise, solveLower, solveUpper } from '../../learn/linear/cholesky.js';
import { moments } from '../../learn/linear/design.js';
import { dot } from '../../learn/linear/minimize.js';
import { Random } from '../../table/random.js';
import { gather } from '../../table/rows.js';
import { tamed } from './segments.js';
import { outcomesOf, sampleRows, type Site, typeOf } from './survey.js';
import { derive, type DerivedTerm } from './term.js';

const SAMPLE_ROWS = 2000;
const MOST_OPERANDS = 40;
const MOST_CONTRASTS = 24;
const MOST_PARTNERS = 3;
const SUM_CHANCE = 1 / 3;
const CHORDS = 8;
/** Added to each variance of 1. */
const RIDGE = 0.05;
/** With fewer rows for each operand, a discriminant fits their noise, and the trees then trust it. */
const ROWS_PER_SLOPE = 10;

/** [operands]. Coefficients on the standardised operands. */
type Direction = Float64Array;

/** An operand less, or sometimes plus, the mean of a few that move with it. */
function contrast(correlations: readonly Float64Array[], axis: number, random: Random): Direction {
  const partners = [...correlations[axis].entries()]
    .filter(([other]) => other !== axis)
    .map(([other, correlation]) => ({ other, correlation, draw: Math.abs(correlation) * random.uniform() }))
    .sort((a, b) => b.draw - a.draw)
    .slice(0, 1 + random.below(MOST_PARTNERS));
  const share = (random.uniform() < SUM_CHANCE ? 1 : -1) / partners.length;
  const direction = new Float64Array(correlations.length);
  for (const { other, correlation } of partners) direction[other] = share * correlation;
  direction[axis] = 1;
  return direction;
}

/** The line through two random rows, which tends to follow the principal axes. */
function chord(axes: readonly Float64Array[], random: Random): Direction {
  const [from, to] = [random.below(axes[0].length), random.below(axes[0].length)];
  return Float64Array.from(axes, (values) => values[to] - values[from]);
}

/** The ridge slopes of an outcome. For "is of this class", that is Fisher's discriminant. */
function discriminant(
  axes: readonly Float64Array[],
  correlations: readonly Float64Array[],
  outcome: Float64Array,
): Direction {
  const matrix = Float64Array.from(
    correlations.flatMap((row, i) => [...row].map((entry, j) => entry + (i === j ? RIDGE : 0))),
  );
  const factor = factorise(matrix, axes.length);
  const pull = Float64Array.from(axes, (values) => dot(values, outcome) / outcome.length);
  return solveUpper(factor, solveLower(factor, pull));
}

/** Slanted axes for the trees. Each fold draws its own, which makes their average the smoother. */
export function projections(site: Site): DerivedTerm[] {
  const { problem, seed } = site;
  const rows = sampleRows(site.rows, SAMPLE_ROWS, seed);
  const operands = site
    .ranked()
    .filter((term) => typeOf(problem, term) === 'number')
    .slice(0, MOST_OPERANDS)
    .flatMap((term) => tamed(term, rows) ?? []);
  if (operands.length < 2) return [];

  const spreads = operands.map(({ column }) => moments(column.values, rows));
  const axes = spreads.map(({ mean, deviation }, axis) =>
    gather(operands[axis].column.values, rows).map((value) => (value - mean) / deviation),
  );
  const correlations = axes.map((first) =>
    Float64Array.from(axes, (second) => dot(first, second) / rows.length),
  );
  const outcomes = rows.length >= ROWS_PER_SLOPE * axes.length ? outcomesOf(problem.data.target, rows) : [];
  const random = new Random(seed);
  const directions = [
    ...outcomes.map(({ sums }) => discriminant(axes, correlations, sums)),
    ...Array.from({ length: Math.min(MOST_CONTRASTS, 2 * axes.length) }, (_, at) =>
      contrast(correlations, at % axes.length, random),
    ),
    ...Array.from({ length: Math.min(CHORDS, axes.length >> 2) }, () => chord(axes, random)),
  ];
  return directions.flatMap((direction) => {
    const used = [...direction.keys()].filter((axis) => direction[axis] !== 0);
    const coefficients = Float64Array.from(used, (axis) => direction[axis] / spreads[axis].deviation);
    return used.length > 1
      ? derive(
          { kind: 'projection', coefficients },
          used.map((axis) => operands[axis]),
        )
      : [];
  });
}
