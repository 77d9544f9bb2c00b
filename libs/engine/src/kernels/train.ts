import { base64 } from './generated/train.js';
import { compileKernels, Workspace } from './workspace.js';

// These mirror the enums and classes in assembly/train, where each is explained.
export const MISSING = 0;
export const Criterion = { SquaredError: 0, AbsoluteError: 1, Poisson: 2, Gini: 3, Entropy: 4 } as const;
export const Loss = { Squared: 0, Huber: 1, Quantile: 2, Tweedie: 3, Logistic: 4, Softmax: 5 } as const;
export const MissingSide = { Unseen: 0, Left: 1, Right: 2 } as const;
export const Found = {
  feature: 0,
  gain: 1,
  leftCode: 2,
  rightCode: 3,
  missingSide: 4,
  drawn: 5,
  setSize: 6,
  middle: 7,
  weight: 8,
  impurity: 9,
  fields: 10,
} as const;
export const ColumnField = { direction: 7, firstCell: 8, fields: 9 } as const;
export const PANEL_BYTES = 88;
export const ITEM_BYTES = 24;
export const CELL_BYTES = 16;
export const CHUNK_ROWS = 256;

/** A byte offset into the workspace. */
type Address = number;
type Flag = 0 | 1;

type Product = (
  slots: Address,
  entries: Address,
  count: number,
  width: number,
  bySlot: Address,
  byRow: Address,
) => void;

export interface TrainKernels {
  drawWithReplacement(counts: Address, rowCount: number, draws: number, seed: number): void;
  drawShare(counts: Address, rowCount: number, share: number, seed: number): void;
  listDrawnRows(counts: Address, rowCount: number): number;
  resetRows(start: number, end: number): void;
  partition(feature: number, start: number, end: number, low: number, high: number): number;

  partitionBits(
    feature: number,
    firstRow: number,
    words: number,
    bits: Address,
    rightBits: Address,
    low: number,
    high: number,
  ): number;
  listBits(firstRow: number, words: number, bits: Address, start: number, end: number): void;

  sortAsFloats(values: Address, count: number, sorted: Address): void;
  copyRows(source: Address, target: Address, count: number): void;

  examineNode(start: number, end: number, seed: number, maySplit: Flag): void;

  listUncommon(
    feature: number,
    rowCount: number,
    rowStarts: Address,
    places: Address,
    firstCell: number,
  ): void;
  fillRecords(feature: number, place: Address, start: number, end: number): void;
  fillHistogram(
    histogram: Address,
    first: number,
    last: number,
    start: number,
    end: number,
    scales: Address,
    takesAway: Flag,
  ): void;
  combineHistograms(histogram: Address, other: Address, first: number, last: number, sign: number): void;
  startSearch(search: Address, panel: number): void;
  searchPanels(search: Address, first: number, last: number): void;

  fillProbabilities(start: number, end: number): void;
  fillGradients(output: number, parameter: number, start: number, end: number, measures: Address): void;
  meanLoss(parameter: number, start: number, end: number): number;
  measureGradients(start: number, end: number, sums: Address): void;
  sumGradients(start: number, end: number, sums: Address): void;
  sumSquares(start: number, end: number, sums: Address): void;
  addToScores(output: number, start: number, end: number, value: number): void;
  listResiduals(start: number, end: number, values: Address, weights: Address): void;
  weightedQuantile(values: Address, weights: Address, count: number, share: number): number;

  readonly addToRows: Product;
  readonly addToSlots: Product;
}

export type TrainWorkspace = Workspace<TrainKernels>;

/** The globals that the kernels' sort needs for this many entries. */
export function sortScratch(workspace: TrainWorkspace, count: number): Record<string, Address> {
  return {
    entries: workspace.scratch(8 * count),
    spareEntries: workspace.scratch(8 * count),
    digitStarts: workspace.scratch(4 * 256),
  };
}

/** WebAssembly memory never shrinks, so an idle thread lets go of it. */
const IDLE_MILLISECONDS = 10_000;

let module: WebAssembly.Module | undefined;
let current: TrainWorkspace | undefined;
let idleTimer: NodeJS.Timeout | undefined;

/** Runs `work` in this thread's training workspace, and then frees what it allocated. */
export function withTrainWorkspace<Result>(work: (workspace: TrainWorkspace) => Result): Result {
  module ??= compileKernels(base64);
  const workspace = (current ??= new Workspace<TrainKernels>(module));
  try {
    return workspace.scoped(() => work(workspace));
  } finally {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => (current = undefined), IDLE_MILLISECONDS).unref();
  }
}
