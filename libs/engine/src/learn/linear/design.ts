import type { LinearTerm } from '../../model/member.js';
import type { FeatureColumn, FeatureTable } from '../../table/features.js';
import type { Entries, SlotMatrix } from './slot-matrix.js';

/** A feature's place in the design: a slot for its number or for each level, then any for missing. */
export interface Block {
  readonly feature: number;
  readonly column: FeatureColumn;
  readonly first: number;
  /** One past its last slot. A number that is never missing has a single slot. */
  readonly end: number;
  /** A number enters as (value − center) × scale. */
  readonly center: number;
  readonly scale: number;
}

/** The weighted mean and standard deviation of the values that are present. */
export function moments(
  values: Float64Array,
  rows: Uint32Array,
  weights?: Float64Array,
): { mean: number; deviation: number } {
  // Summing around a value of the column keeps the digits of large offsets, such as dates.
  const origin = values[rows.find((row) => !Number.isNaN(values[row]) && weights?.[row] !== 0) ?? rows[0]];
  let total = 0;
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < rows.length; at++) {
    const offset = values[rows[at]] - origin;
    if (Number.isNaN(offset)) continue;
    const weight = weights ? weights[rows[at]] : 1;
    total += weight;
    sum += weight * offset;
    squares += weight * offset * offset;
  }
  if (total === 0) return { mean: 0, deviation: 0 };
  const shift = sum / total;
  return { mean: origin + shift, deviation: Math.sqrt(Math.max(0, squares / total - shift * shift)) };
}

/**
 * The design matrix, never built: each row has the intercept in slot 0 and exactly one entry in each
 * block, so a product costs the same however many levels there are. Coefficients are [slots × width].
 */
export class Design {
  /** Narrowest first. */
  readonly blocks: Block[] = [];
  readonly slotCount: number;

  constructor(features: FeatureTable, rows: Uint32Array, weights?: Float64Array) {
    let first = 1;
    const byWidth = [...features.columns.entries()].sort(([, a], [, b]) => a.levelCount - b.levelCount);
    for (const [feature, column] of byWidth) {
      const { mean, deviation } =
        column.levelCount > 0 ? { mean: 0, deviation: 1 } : moments(column.values, rows, weights);
      const end =
        first + (column.levelCount > 0 ? column.levelCount + 1 : column.values.includes(NaN) ? 2 : 1);
      const scale = deviation > 0 ? 1 / deviation : 0;
      this.blocks.push({ feature, column, first, end, center: mean, scale });
      first = end;
    }
    this.slotCount = first;
  }

  /** Its parts are the intercept, and then the blocks. */
  matrix(rows: Uint32Array): SlotMatrix {
    const { blocks, slotCount } = this;
    const read = (part: number, start: number, end: number, into: Entries): void => {
      if (part > 0) return readBlock(blocks[part - 1], rows.subarray(start, end), into);
      into.slots.fill(0);
      into.entries.fill(1);
    };
    return { rowCount: rows.length, slotCount, partCount: 1 + blocks.length, read };
  }

  /**
   * The coefficients in the features' own units, each term moved to average 0.
   * @param slotMeans [slots]. Each slot's mean entry over the training rows.
   */
  terms(coefficients: Float64Array, slotMeans: Float64Array): { base: Float64Array; terms: LinearTerm[] } {
    const width = coefficients.length / this.slotCount;
    const base = coefficients.slice(0, width);
    const terms = this.blocks.map(({ feature, column, first, end, center, scale }) => {
      const own = coefficients.slice(first * width, end * width);
      const mean = new Float64Array(width);
      if (column.levelCount > 0)
        own.forEach((value, at) => (mean[at % width] += value * slotMeans[first + Math.floor(at / width)]));
      mean.forEach((value, k) => (base[k] += value));
      const centered = own.map((value, at) => value - mean[at % width]);
      const present = Math.max(column.levelCount, 1) * width;
      const missing = new Float64Array(width).map((_, k) => centered[present + k] ?? 0);
      return {
        feature,
        coefficients: centered.slice(0, present).map((value) => value * scale),
        center,
        missing,
      };
    });
    return { base, terms: terms.sort((a, b) => a.feature - b.feature) };
  }
}

function readBlock(
  { column, first, end, center, scale }: Block,
  rows: Uint32Array,
  { slots, entries }: Entries,
): void {
  const { values, levelCount } = column;
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (Number.isNaN(value)) {
      slots[at] = end - 1;
      entries[at] = 1;
    } else if (levelCount > 0) {
      slots[at] = first + (value | 0);
      entries[at] = 1;
    } else {
      slots[at] = first;
      entries[at] = (value - center) * scale;
    }
  }
}
