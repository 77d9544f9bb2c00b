import type { FitTable } from '../grow/fit-table.js';

/** Features that mostly have one code. Only their other cells are listed, row by row. */
export interface SparsePanel {
  readonly features: readonly number[];
  /** Addresses of [training rows + 1] starts, and of the places that they index. */
  readonly rowStarts: number;
  readonly places: number;
}

/** A list of unknown length costs a mispredicted branch, as much as this many features in a record. */
const MIN_SPARSE_FEATURES = 24;
/** A place has 15 bits for its cell, and the first cell holds the total. */
const PANEL_CELLS = 2 ** 15;

/** One cell for MISSING, then the others in fours, as the scan takes them. */
export function cellCount(table: FitTable, feature: number): number {
  return 1 + 4 * Math.ceil((table.columns[feature].lows.length - 1) / 4);
}

/** Empty unless enough of the features are sparse to gain by it. */
export function sparsePanels(table: FitTable, usable: readonly number[]): SparsePanel[] {
  const sparse = usable.filter((feature) => table.columns[feature].commonCode !== undefined);
  if (sparse.length < MIN_SPARSE_FEATURES) return [];
  const groups: number[][] = [];
  let cells = PANEL_CELLS;
  for (const feature of sparse) {
    if (cells + cellCount(table, feature) > PANEL_CELLS) {
      groups.push([]);
      cells = 1;
    }
    groups.at(-1)!.push(feature);
    cells += cellCount(table, feature);
  }
  return groups.map((features) => listPlaces(table, features));
}

function listPlaces(table: FitTable, features: readonly number[]): SparsePanel {
  const { workspace, kernels, trainCount } = table;
  // Each row's count, then where its list ends, and once the lists are filled backwards, where it starts.
  const rowStarts = workspace.allocate(Int32Array, trainCount + 1);
  for (const feature of features) kernels.listUncommon(feature, trainCount, rowStarts.byteOffset, 0, 0);
  for (let row = 1; row <= trainCount; row++) rowStarts[row] += rowStarts[row - 1];
  const places = workspace.scratch(2 * rowStarts[trainCount]);
  let cell = 1;
  for (const feature of features) {
    kernels.listUncommon(feature, trainCount, rowStarts.byteOffset, places, cell);
    cell += cellCount(table, feature);
  }
  return { features, rowStarts: rowStarts.byteOffset, places };
}
