import type { Scored } from '../../metrics/metric.js';

const GROUPS = 10;
/** A calibration group that spans more probability than this is cut again, into parts of enough rows. */
const WIDE_GROUP = { span: 0.25, fewestRows: 10 };

/** Where each tenth of the ascending predictions ends. */
export function decileEnds(sorted: Float64Array): number[] {
  return Array.from(
    { length: GROUPS },
    (_, group) => sorted[Math.ceil(((group + 1) * sorted.length) / GROUPS) - 1],
  );
}

/** A rare class has all of its confident rows in the last decile, whose mean would hide them. */
export function calibrationEnds(sorted: Float64Array): number[] {
  const rowsUpTo = (end: number): number => sorted.findLastIndex((value) => value <= end) + 1;
  return decileEnds(sorted).flatMap((end, group, ends) => {
    const first = group === 0 ? 0 : rowsUpTo(ends[group - 1]);
    if (!(end - sorted[first] > WIDE_GROUP.span)) return [end];
    const cuts = [end];
    for (let tenth = GROUPS - 1; tenth > 0; tenth--) {
      const below = rowsUpTo(tenth / GROUPS);
      if (Math.min(below - first, rowsUpTo(cuts[0]) - below) >= WIDE_GROUP.fewestRows)
        cuts.unshift(tenth / GROUPS);
    }
    return cuts;
  });
}

/** The weighted means of both in groups of rows, by rising prediction. Ties stay together. */
export function groupByPrediction(
  { actual, weights }: Scored,
  predicted: Float64Array,
  endsOf: (sorted: Float64Array) => number[],
): { predicted: number; actual: number; rows: number }[] {
  const ends = endsOf(predicted.slice().sort());
  const groups = ends.map(() => ({ weight: 0, predicted: 0, actual: 0, rows: 0 }));
  predicted.forEach((value, row) => {
    const group = groups[ends.findIndex((end) => !(value > end))];
    const weight = weights?.[row] ?? 1;
    group.weight += weight;
    group.predicted += weight * value;
    group.actual += weight * actual[row];
    group.rows++;
  });
  return groups
    .filter(({ weight }) => weight > 0)
    .map(({ weight, rows, ...sums }) => ({
      predicted: sums.predicted / weight,
      actual: sums.actual / weight,
      rows,
    }));
}
