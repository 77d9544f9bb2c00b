import { allRows, gather } from '../../table/rows.js';
import type { Target } from '../../table/target.js';
import { gainsOf, quickFit, sampleRows, type Site, typeOf } from './survey.js';
import { dataWith, derive, type DerivedTerm, type OwnTerm } from './term.js';

const KINDS = ['ratio', 'difference', 'product', 'sum'] as const;
const MOST_OPERANDS = 10;
const SAMPLE_ROWS = 3000;
const MOST_KEPT = 12;
/** Of all the gain in the trial model. */
const LEAST_GAIN_SHARE = 0.005;

function sampleTarget({ values, classCount, weights, exposure }: Target, rows: Uint32Array): Target {
  return {
    values: gather(values, rows),
    classCount,
    weights: weights && gather(weights, rows),
    exposure: exposure && gather(exposure, rows),
  };
}

/** Ratios, differences, products and sums of useful numbers: those that a trial model on a sample prefers. */
export function arithmetic(site: Site): DerivedTerm[] {
  const { problem, seed } = site;
  const rows = sampleRows(site.rows, SAMPLE_ROWS, seed);
  const own = site.ranked().slice(0, 3 * MOST_OPERANDS);
  const sampled = own.map(({ index, column }): OwnTerm => ({
    index,
    column: { ...column, values: gather(column.values, rows) },
  }));
  const operands = sampled
    .filter(
      (term) => term.column.levelCount === 0 && typeOf(problem, term) && new Set(term.column.values).size > 2,
    )
    .slice(0, MOST_OPERANDS);
  const tried = operands.flatMap((second, at) =>
    operands.slice(0, at).flatMap((first) => {
      if (typeOf(problem, first) !== typeOf(problem, second)) return [];
      const kinds = typeOf(problem, first) === 'datetime' ? (['difference'] as const) : KINDS;
      return kinds.map((kind) => derive({ kind }, [first, second]));
    }),
  );
  if (tried.length === 0) return [];

  const terms = [...tried, ...sampled];
  const target = sampleTarget(problem.data.target, rows);
  const data = dataWith({ ...problem.data, target }, terms);
  const fit = quickFit(
    data,
    { rows: allRows(rows.length), seed },
    { colsample_bytree: 0.5, max_bins: 63, max_leaf_nodes: 8 },
  );
  const gains = gainsOf(fit, terms.length);
  const least = LEAST_GAIN_SHARE * gains.reduce((sum, gain) => sum + gain, 0);
  return [...tried.keys()]
    .filter((index) => gains[index] > least)
    .sort((a, b) => gains[b] - gains[a])
    .slice(0, MOST_KEPT)
    .map((index) =>
      derive(
        tried[index].formula,
        tried[index].of.map((term) => own[sampled.findIndex((one) => one === term)]),
      ),
    );
}
