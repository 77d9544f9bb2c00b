import { quantilesOf, sampleRows, type Site } from './survey.js';
import { derive, type DerivedTerm, type OwnTerm, ownTerms } from './term.js';

const SAMPLE_ROWS = 4000;
const TAIL_SHARE = 0.002;
const KNOT_SHARES = [0.1, 0.3, 0.5, 0.7, 0.9];
/** Only the most useful numbers may bend. */
const MOST_BENT = 16;

/** The number without its outliers, and with its median for missing. Undefined if it is then constant. */
export function tamed(term: OwnTerm, sample: Uint32Array): DerivedTerm | undefined {
  const [low, missing, high] = quantilesOf(term.column.values, sample, [TAIL_SHARE, 0.5, 1 - TAIL_SHARE]);
  return high > low ? derive({ kind: 'clip', low, high, missing }, [term]) : undefined;
}

/** Stands in for the numbers in a linear model, so that it can bend and cannot run wild on an outlier. */
export function segments(site: Site): DerivedTerm[] {
  const sample = sampleRows(site.rows, SAMPLE_ROWS, site.seed);
  const isNumber = ({ column }: OwnTerm): boolean => column.levelCount === 0;
  const bent = new Set(
    site
      .ranked()
      .filter(isNumber)
      .slice(0, MOST_BENT)
      .map(({ index }) => index),
  );
  return ownTerms(site.problem)
    .filter(isNumber)
    .flatMap((term) => {
      const { values } = term.column;
      const hasGaps = sample.some((row) => Number.isNaN(values[row]));
      const whetherMissing = hasGaps ? [derive({ kind: 'clip', low: 0, high: 0, missing: 1 }, [term])] : [];
      const whole = tamed(term, sample);
      if (!whole) return whetherMissing;
      const shares = bent.has(term.index) ? [TAIL_SHARE, ...KNOT_SHARES, 1 - TAIL_SHARE] : [];
      const knots = [...new Set(quantilesOf(values, sample, shares))];
      const pieces = knots
        .slice(1)
        .map((high, at) => ({ kind: 'clip', low: knots[at], high, missing: high }) as const);
      return [
        whole,
        ...whetherMissing,
        ...(pieces.length > 1 ? pieces.map((piece) => derive(piece, [whole])) : []),
      ];
    });
}
