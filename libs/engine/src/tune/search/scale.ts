import type { ParamValue } from '../../learn/params.js';
import type { Domain } from './strategy.js';

/** A domain laid out on [0, 1), so that a uniform position is a fair draw from it. */
export interface Scale {
  /** Infinite for a range of real numbers. */
  readonly size: number;
  /** Whether near positions mean near values. */
  readonly ordered: boolean;
  valueAt(position: number): ParamValue;
  positionOf(value: ParamValue): number;
  /** One of the values of a finite scale. */
  nth(index: number): ParamValue;
}

const DRAWN_DIGITS = 4;

export function scaleOf(domain: Domain): Scale {
  return 'values' in domain ? listScale(domain.values) : rangeScale(domain);
}

function listScale(listed: readonly ParamValue[]): Scale {
  const ordered = listed.every((value) => typeof value === 'number');
  const values = ordered ? listed.toSorted((a, b) => a - b) : listed;
  const indexOf = new Map(values.map((value, index) => [JSON.stringify(value), index]));
  return {
    size: values.length,
    ordered,
    valueAt: (position) => values[Math.floor(position * values.length)],
    positionOf: (value) => ((indexOf.get(JSON.stringify(value)) ?? 0) + 0.5) / values.length,
    nth: (index) => values[index],
  };
}

function rangeScale({ min, max, log, integer }: Exclude<Domain, { values: unknown }>): Scale {
  if (min === max) return listScale([min]);
  const warp = log ? Math.log : (value: number): number => value;
  // Half a step beyond each end gives the ends of a whole range their full share.
  const margin = integer ? 0.5 : 0;
  const low = warp(min - margin);
  const span = warp(max + margin) - low;
  // A range that is narrow for its size needs more digits to tell its values apart.
  const digits = DRAWN_DIGITS + Math.floor(Math.log10(Math.max(1, Math.abs(max) / (max - min))));
  return {
    size: integer ? max - min + 1 : Infinity,
    ordered: true,
    valueAt(position) {
      const exact = log ? Math.exp(low + position * span) : low + position * span;
      return Math.min(max, Math.max(min, integer ? Math.round(exact) : Number(exact.toPrecision(digits))));
    },
    positionOf: (value) => (warp(Number(value)) - low) / span,
    nth: (index) => min + index,
  };
}
