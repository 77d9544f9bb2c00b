import { BLOCK_FIELDS, ColumnField } from '../../kernels/train.js';
import type { FitTable } from '../grow/fit-table.js';

/** A row of this many features is one cache line, and their cells stay in the second-level cache. */
const BLOCK_FEATURES = 32;
/** A cell's place in its block, doubled, must fit 16 bits. */
const BLOCK_CELLS = 2 ** 15;
/** The kernels transpose squares of this size. */
const SQUARE = 8;

/** More levels than these are too rare to learn from, and their cells would outweigh the rows. */
export const MAX_LEVELS = 4095;

export interface Block {
  /** Of the kernels' description. */
  readonly address: number;
  readonly firstCell: number;
}

const roundUp = (count: number, step: number): number => Math.ceil(count / step) * step;

/** One cell for MISSING, then the others in fours, as the scan takes them. */
function cellsOf(table: FitTable, feature: number): number {
  return 1 + roundUp(table.columns[feature].lows.length - 1, 4);
}

/** Gives some features their cells in a histogram, and lays out the training rows' cells row by row. */
export class CellLayout {
  blocks: Block[] = [];
  features: readonly number[] = [];
  /** The most cells that any choice of features needs. */
  readonly maxCells: number;
  private readonly paddedRows: number;
  private readonly places: number;
  private readonly descriptions: Int32Array;
  private readonly featureList: Int32Array;

  constructor(
    private readonly table: FitTable,
    featureCount: number,
  ) {
    const { workspace, columns } = table;
    const sizes = columns.map((_, feature) => cellsOf(table, feature)).sort((a, b) => b - a);
    const cells = sizes.slice(0, featureCount).reduce((sum, size) => sum + size, 0);
    const mostBlocks =
      Math.ceil(featureCount / BLOCK_FEATURES) + Math.floor(cells / (BLOCK_CELLS - MAX_LEVELS - 8));
    this.maxCells = cells + mostBlocks;
    this.paddedRows = roundUp(table.trainCount, SQUARE);
    this.places = workspace.scratch(2 * this.paddedRows * (featureCount + (SQUARE - 1) * mostBlocks));
    this.descriptions = workspace.allocate(Int32Array, mostBlocks * BLOCK_FIELDS);
    this.featureList = workspace.allocate(Int32Array, featureCount);
  }

  select(features: readonly number[]): void {
    const { table } = this;
    const evenWidth = roundUp(features.length / Math.ceil(features.length / BLOCK_FEATURES), SQUARE);
    this.features = features;
    this.featureList.set(features);
    this.blocks = [];
    let cell = 0;
    let places = this.places;
    for (let next = 0; next < features.length;) {
      const first = next;
      const firstCell = cell++;
      for (; next < features.length && next - first < evenWidth; next++) {
        const size = cellsOf(table, features[next]);
        if (cell + size - firstCell > BLOCK_CELLS) break;
        table.descriptors[features[next] * ColumnField.fields + ColumnField.firstCell] = cell;
        cell += size;
      }
      const stride = roundUp(next - first, SQUARE);
      const description = this.descriptions.subarray(this.blocks.length * BLOCK_FIELDS);
      description.set([
        places,
        stride,
        this.featureList.byteOffset + 4 * first,
        next - first,
        firstCell,
        cell - firstCell,
      ]);
      this.blocks.push({ address: description.byteOffset, firstCell });
      table.kernels.layOutBlock(description.byteOffset, 0, table.trainCount);
      places += 2 * this.paddedRows * stride;
    }
  }
}
