import { ColumnField, Found, type TrainKernels, type TrainWorkspace } from '../../kernels/train.js';
import { KernelCrew, pieceStart } from '../crew/kernel-crew.js';
import type { BinnedColumn, Codes } from './binning.js';
import { LargeSets } from './large-sets.js';

export interface FitTableOptions {
  readonly columns: readonly BinnedColumn[];
  /** The training rows first, then rows that only pass through the trees. */
  readonly rowLists: readonly Uint32Array[];
  readonly minLeafRows: number;
  readonly randomThresholds: boolean;
}

/** Where the kernels write what they learn about a node. */
export interface FoundSplit {
  /** Indexed by Found. */
  readonly fields: Float64Array;
  readonly codes: Int32Array;
}

/** The widest vector that a kernel reads or writes past a list's end, in entries. */
export const OVERRUN = 16;

/** What a row's partition costs, in additions to a cell. */
const PARTITION_CELLS = 2;
/** One thread parts bits about as fast as two part a list. */
const MOST_PIECES_FOR_BITS = 2;

/** One fit's rows, copied side by side into the workspace and numbered from 0. */
export class FitTable {
  readonly kernels: TrainKernels;
  readonly crew: KernelCrew;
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
  private readonly spareRows: number;
  private readonly largeTraining: LargeSets;
  private readonly largePassing: LargeSets;

  constructor(
    readonly workspace: TrainWorkspace,
    options: FitTableOptions,
  ) {
    this.crew = new KernelCrew(workspace);
    this.kernels = workspace.kernels;
    this.columns = options.columns;
    this.trainCount = options.rowLists[0].length;
    this.rowCount = options.rowLists.reduce((sum, list) => sum + list.length, 0);
    this.largestCodeCount = this.columns.reduce((most, column) => Math.max(most, column.lows.length), 3);
    this.rows = workspace.allocate(Uint32Array, this.rowCount);
    this.targets = workspace.allocate(Float64Array, this.rowCount);
    this.weights = workspace.allocate(Float64Array, this.rowCount);
    this.goesRight = workspace.allocate(Uint8Array, this.largestCodeCount).fill(1);
    this.descriptors = workspace.allocate(Int32Array, this.columns.length * ColumnField.fields);
    this.columns.forEach((column, feature) => {
      this.descriptors.set(this.copyColumn(column, options), feature * ColumnField.fields);
    });
    const { rows, targets, weights, goesRight } = this;
    const { minLeafRows, randomThresholds } = options;
    workspace.bind({ rows, targets, weights, goesRight, minLeafRows, randomThresholds });
    this.largeTraining = new LargeSets(workspace, this.columns, 0, this.trainCount);
    this.largePassing = new LargeSets(
      workspace,
      this.columns,
      this.trainCount,
      this.rowCount - this.trainCount,
    );
    this.spareRows = workspace.scratch(4 * this.rowCount);
    workspace.bind({ columns: this.descriptors, spareRows: this.spareRows });
  }

  /** Runs `grow` from a root that has every row. Meanwhile a node's stretch of `rows` holds them only after `list`. */
  withLargeSets(grow: () => void): void {
    this.largeTraining.start();
    this.largePassing.start();
    grow();
    this.largeTraining.finish();
    this.largePassing.finish();
  }

  /** For a stretch of training rows. */
  list(start: number, end: number): void {
    this.largeTraining.list(start, end);
  }

  /** As the kernel of this name does, on as many threads as the rows are worth. */
  partition(feature: number, start: number, end: number, low: number, high: number): number {
    const pieces = this.crew.piecesFor(PARTITION_CELLS * (end - start));
    const large = start < this.trainCount ? this.largeTraining : this.largePassing;
    const parted = large.partition(feature, start, end, low, high, pieces > MOST_PIECES_FOR_BITS);
    if (parted >= 0) return parted;
    if (pieces === 1) return this.kernels.partition(feature, start, end, low, high);
    return this.partitionInPieces(pieces, feature, start, end, low, high);
  }

  /** Apart from `partition`, where its closures would cost every small node an allocation. */
  private partitionInPieces(
    pieces: number,
    feature: number,
    start: number,
    end: number,
    low: number,
    high: number,
  ): number {
    const { crew, kernels } = this;
    const startOf = (piece: number): number => pieceStart(start, end, piece, pieces);
    crew.share(pieces, (own, piece) => own.partition(feature, startOf(piece), startOf(piece + 1), low, high));
    let next = crew.results[0];
    const append = (source: number, piece: number, count: number): void => {
      kernels.copyRows(source + 4 * startOf(piece), this.rows.byteOffset + 4 * next, count);
      next += count;
    };
    for (let piece = 1; piece < pieces; piece++)
      append(this.rows.byteOffset, piece, crew.results[piece] - startOf(piece));
    const middle = next;
    for (let piece = 0; piece < pieces - 1; piece++)
      append(this.spareRows, piece, startOf(piece + 1) - crew.results[piece]);
    return middle;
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
      column.commonCode ?? -1,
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
