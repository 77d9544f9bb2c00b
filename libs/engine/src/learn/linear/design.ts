import type { LinearTerm } from '../../model/member.js';
import type { FeatureColumn, FeatureTable } from '../../table/features.js';

/** A feature's place in the design: a slot for its number or for each level, then one for missing. */
export interface Block {
  readonly feature: number;
  readonly column: FeatureColumn;
  readonly first: number;
  readonly missing: number;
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
  /** [rows]. The slot and value of each row's entry in the block last read. */
  private slots = new Int32Array(0);
  private entries = new Float64Array(0);

  constructor(features: FeatureTable, rows: Uint32Array, weights?: Float64Array) {
    let first = 1;
    const byWidth = [...features.columns.entries()].sort(([, a], [, b]) => a.levelCount - b.levelCount);
    for (const [feature, column] of byWidth) {
      const { mean, deviation } =
        column.levelCount > 0 ? { mean: 0, deviation: 1 } : moments(column.values, rows, weights);
      const missing = first + Math.max(column.levelCount, 1);
      const scale = deviation > 0 ? 1 / deviation : 0;
      this.blocks.push({ feature, column, first, missing, center: mean, scale });
      first = missing + 1;
    }
    this.slotCount = first;
  }

  /** The arrays are reused by the next call. */
  read(block: Block, rows: Uint32Array): { slots: Int32Array; entries: Float64Array } {
    if (this.slots.length < rows.length) {
      this.slots = new Int32Array(rows.length);
      this.entries = new Float64Array(rows.length);
    }
    const { slots, entries } = this;
    const { column, first, missing, center, scale } = block;
    const { values, levelCount } = column;
    for (let at = 0; at < rows.length; at++) {
      const value = values[rows[at]];
      const absent = Number.isNaN(value);
      slots[at] = absent ? missing : levelCount > 0 ? first + value : first;
      entries[at] = absent || levelCount > 0 ? 1 : (value - center) * scale;
    }
    return { slots, entries };
  }

  /** [rows × width] */
  times(coefficients: Float64Array, rows: Uint32Array): Float64Array {
    const width = coefficients.length / this.slotCount;
    const raw = new Float64Array(rows.length * width);
    for (let at = 0; at < raw.length; at++) raw[at] = coefficients[at % width];
    for (const block of this.blocks) {
      const { slots, entries } = this.read(block, rows);
      if (width === 1) {
        for (let at = 0; at < rows.length; at++) raw[at] += entries[at] * coefficients[slots[at]];
        continue;
      }
      for (let at = 0; at < rows.length; at++)
        addScaled(raw, at, coefficients, slots[at], entries[at], width);
    }
    return raw;
  }

  /** [slots × width]. Each slot's entries, or their squares, summed against `perRow` [rows × width]. */
  transposeTimes(perRow: Float64Array, rows: Uint32Array, squared = false): Float64Array {
    const width = perRow.length / rows.length;
    const sums = new Float64Array(this.slotCount * width);
    for (let at = 0; at < perRow.length; at++) sums[at % width] += perRow[at];
    for (const block of this.blocks) {
      const { slots, entries } = this.read(block, rows);
      if (squared) for (let at = 0; at < rows.length; at++) entries[at] *= entries[at];
      if (width === 1) {
        for (let at = 0; at < rows.length; at++) sums[slots[at]] += entries[at] * perRow[at];
        continue;
      }
      for (let at = 0; at < rows.length; at++) addScaled(sums, slots[at], perRow, at, entries[at], width);
    }
    return sums;
  }

  /**
   * The coefficients in the features' own units, each term moved to average 0.
   * @param slotMeans [slots]. Each slot's mean entry over the training rows.
   */
  terms(coefficients: Float64Array, slotMeans: Float64Array): { base: Float64Array; terms: LinearTerm[] } {
    const width = coefficients.length / this.slotCount;
    const base = coefficients.slice(0, width);
    const terms = this.blocks.map(({ feature, column, first, missing, center, scale }) => {
      const own = coefficients.slice(first * width, missing * width);
      const whenMissing = coefficients.slice(missing * width, (missing + 1) * width);
      if (column.levelCount === 0) {
        const slopes = own.map((slope) => slope * scale);
        return { feature, coefficients: slopes, center, missing: whenMissing };
      }
      const mean = new Float64Array(width);
      for (let slot = first; slot <= missing; slot++)
        addScaled(mean, 0, coefficients, slot, slotMeans[slot], width);
      addScaled(base, 0, mean, 0, 1, width);
      const centered = (value: number, at: number): number => value - mean[at % width];
      return { feature, coefficients: own.map(centered), center, missing: whenMissing.map(centered) };
    });
    return { base, terms: terms.sort((a, b) => a.feature - b.feature) };
  }
}

/** Adds `factor` × row `from` of `source` to row `to` of `sums`. */
function addScaled(
  sums: Float64Array,
  to: number,
  source: Float64Array,
  from: number,
  factor: number,
  width: number,
): void {
  const shift = (from - to) * width;
  for (let at = to * width, end = at + width; at < end; at++) sums[at] += factor * source[at + shift];
}
