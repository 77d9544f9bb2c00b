import { ColumnField, Found, type TrainKernels, type TrainWorkspace } from '../../kernels/train.js';
import type { TrainingData } from '../learner.js';
import { binColumn, blankColumn, type BinLimits, type BinnedColumn, type Codes } from './binning.js';

export interface FitTableOptions {
  readonly data: TrainingData;
  readonly limits: BinLimits;
  /** The training rows first, then rows that only pass through the trees. */
  readonly rowLists: readonly Uint32Array[];
  readonly minLeafRows: number;
  readonly randomThresholds: boolean;
  readonly shouldStop: () => boolean;
}

/** Where the kernels write what they learn about a node. */
export interface FoundSplit {
  /** Indexed by Found. */
  readonly fields: Float64Array;
  readonly codes: Int32Array;
}

/** The widest vector that a kernel reads or writes past a list's end, in entries. */
export const OVERRUN = 16;

/** One fit's rows, copied side by side into the workspace and numbered from 0. */
export class FitTable {
  readonly kernels: TrainKernels;
  readonly columns: readonly BinnedColumn[];
  /** [features × ColumnField.fields] */
  readonly descriptors: Int32Array;
  readonly trainCount: number;
  readonly rowCount: number;
  readonly largestCodeCount: number;
  /** [rows]. Each node of the growing tree owns a stretch. */
  readonly rows: Uint32Array;
  /** [rows] */
  readonly targets: Float64Array;
  readonly weights: Float64Array;
  /** [codes] */
  readonly goesRight: Uint8Array;

  constructor(
    readonly workspace: TrainWorkspace,
    options: FitTableOptions,
  ) {
    const { features } = options.data;
    this.kernels = workspace.kernels;
    this.columns = features.columns.map((column) =>
      options.shouldStop() ? blankColumn(features.rowCount) : binColumn(column, options.limits),
    );
    this.trainCount = options.rowLists[0].length;
    this.rowCount = options.rowLists.reduce((sum, list) => sum + list.length, 0);
    this.largestCodeCount = this.columns.reduce((most, column) => Math.max(most, column.lows.length), 3);
    this.rows = workspace.allocate(Uint32Array, this.rowCount);
    this.targets = workspace.allocate(Float64Array, this.rowCount);
    this.weights = workspace.allocate(Float64Array, this.rowCount);
    this.goesRight = workspace.allocate(Uint8Array, Math.max(this.largestCodeCount, 256)).fill(1);
    this.descriptors = workspace.allocate(Int32Array, this.columns.length * ColumnField.fields);
    this.columns.forEach((column, feature) => {
      this.descriptors.set(this.copyColumn(column, options), feature * ColumnField.fields);
    });
    const { rows, targets, weights, goesRight } = this;
    const { minLeafRows, randomThresholds } = options;
    workspace.bind({ rows, targets, weights, goesRight, minLeafRows, randomThresholds });
    workspace.bind({ columns: this.descriptors, spareRows: workspace.allocate(Uint32Array, this.rowCount) });
  }

  allocateFound(): FoundSplit {
    const fields = this.workspace.allocate(Float64Array, Found.fields + Math.ceil(this.largestCodeCount / 2));
    return {
      fields,
      codes: new Int32Array(fields.buffer, fields.byteOffset + 8 * Found.fields, this.largestCodeCount),
    };
  }

  /** Returns the column's descriptor. */
  private copyColumn(column: BinnedColumn, { rowLists, randomThresholds }: FitTableOptions): number[] {
    const { codes, lows, highs } = column;
    const copy = this.workspace.allocate<Codes>(CODE_TYPES[codes.BYTES_PER_ELEMENT], this.rowCount);
    let start = 0;
    for (const list of rowLists) {
      for (let i = 0; i < list.length; i++) copy[start + i] = codes[list[i]];
      start += list.length;
    }
    const lowsAddress = randomThresholds ? this.copyValues(lows) : 0;
    const highsAddress = randomThresholds && highs !== lows ? this.copyValues(highs) : lowsAddress;
    return [
      copy.byteOffset,
      codes.BYTES_PER_ELEMENT,
      lows.length,
      Number(column.isCategory),
      lowsAddress,
      highsAddress,
    ];
  }

  private copyValues(values: Float64Array): number {
    const copy = this.workspace.allocate(Float64Array, values.length);
    copy.set(values);
    return copy.byteOffset;
  }
}

type CodeType = typeof Uint8Array | typeof Uint16Array | typeof Uint32Array;
const CODE_TYPES: Readonly<Record<number, CodeType>> = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array };
