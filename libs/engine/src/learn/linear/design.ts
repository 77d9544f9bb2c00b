import type { LinearTerm } from '../../model/member.js';
import type { FeatureColumn, FeatureTable } from '../../table/features.js';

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
  /** [rows]. The slot and value of each row's entry in the block last read. */
  private slots = new Int32Array(0);
  private entries = new Float64Array(0);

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

  /** The arrays are reused by the next call. */
  read(block: Block, rows: Uint32Array): { slots: Int32Array; entries: Float64Array } {
    if (this.slots.length < rows.length) {
      this.slots = new Int32Array(rows.length);
      this.entries = new Float64Array(rows.length);
    }
    const { slots, entries } = this;
    const { column, first, end, center, scale } = block;
    const { values, levelCount } = column;
    if (levelCount > 0) {
      entries.fill(1);
      for (let at = 0; at < rows.length; at++)
        slots[at] = values[rows[at]] >= 0 ? first + (values[rows[at]] | 0) : end - 1;
      return { slots, entries };
    }
    slots.fill(first);
    for (let at = 0; at < rows.length; at++) entries[at] = (values[rows[at]] - center) * scale;
    for (let at = 0; end > first + 1 && at < rows.length; at++) {
      if (!Number.isNaN(entries[at])) continue;
      slots[at] = first + 1;
      entries[at] = 1;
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
      for (let k = 0; k < width; k++) {
        for (let at = 0, to = k; to < raw.length; at++, to += width)
          raw[to] += entries[at] * coefficients[slots[at] * width + k];
      }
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
      for (let k = 0; k < width; k++) {
        if (block.end === block.first + 1)
          sums[block.first * width + k] = stridedDot(perRow, k, width, entries);
        else
          for (let at = 0; at < rows.length; at++)
            sums[slots[at] * width + k] += entries[at] * perRow[at * width + k];
      }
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

/** A sum in a register is several times quicker than one in memory. */
function stridedDot(perRow: Float64Array, first: number, width: number, entries: Float64Array): number {
  let sum = 0;
  for (let at = 0, from = first; from < perRow.length; at++, from += width) sum += entries[at] * perRow[from];
  return sum;
}
