import { ColumnField, PANEL_BYTES } from '../../kernels/train.js';
import type { FitTable } from '../grow/fit-table.js';
import { cellCount, sparsePanels, type SparsePanel } from './sparse-panels.js';

/**
 * More levels than these are too rare to learn from, and their cells would outweigh the rows. Eight
 * such features and the total still fit a panel, whose places are 15 bits.
 */
export const MAX_LEVELS = 4092;

/** One vector of a record. */
const WINDOW_BYTES = 16;
/** A shuffle index that yields a zero byte. */
const NO_BYTE = 0x80;
/** Byte offsets in the kernels' Panel. */
const Panel = {
  picks: 0,
  starts: 32,
  window: 64,
  width: 68,
  features: 72,
  firstCell: 76,
  rowStarts: 80,
  places: 84,
} as const;
/** Records are written in stretches that stay in the cache from one feature to the next. */
const STRETCH_BYTES = 2 ** 18;

/** Keeps the training rows' codes row by row, and gives a tree's features their cells in a histogram. */
export class CellLayout {
  features: readonly number[] = [];
  panelCount = 0;
  /** The most cells that any choice of features needs. */
  readonly maxCells: number;
  /** [features]. The address of each dense one's code in the first record. */
  private readonly places: number[] = [];
  private readonly sparse: readonly SparsePanel[];
  private readonly panels: DataView;
  private readonly featureList: Int32Array;
  private nextCell = 0;
  private nextFeature = 0;

  /** @param usable The features that any tree may use, ascending. */
  constructor(
    private readonly table: FitTable,
    usable: readonly number[],
  ) {
    const { workspace, kernels, trainCount } = table;
    this.sparse = sparsePanels(table, usable);
    const dense =
      this.sparse.length > 0
        ? usable.filter((feature) => table.columns[feature].commonCode === undefined)
        : usable;
    const bytes = dense.reduce((sum, feature) => sum + this.codeBytes(feature), 0);
    // A short record that never straddles two cache lines is worth its padding.
    const recordBytes = bytes < 64 ? 2 ** Math.ceil(Math.log2(bytes)) : bytes;
    let place = workspace.scratch(recordBytes * trainCount);
    for (const feature of dense) {
      this.places[feature] = place;
      place += this.codeBytes(feature);
    }
    // A panel ends with its window, or with its share of the features.
    const mostPanels = 2 * Math.ceil(bytes / (WINDOW_BYTES - 1)) + this.sparse.length;
    const panels = workspace.allocate(Uint8Array, (mostPanels + 1) * PANEL_BYTES);
    this.panels = new DataView(panels.buffer, panels.byteOffset, panels.length);
    this.featureList = workspace.allocate(Int32Array, usable.length);
    this.maxCells = usable.reduce((sum, feature) => sum + cellCount(table, feature), 4 * mostPanels);
    workspace.bind({ panels, recordBytes });
    const stretch = Math.max(64, Math.floor(STRETCH_BYTES / recordBytes));
    for (let start = 0; start < trainCount; start += stretch) {
      const end = Math.min(start + stretch, trainCount);
      for (const feature of dense) kernels.fillRecords(feature, this.places[feature], start, end);
    }
  }

  /** @param features Ascending. Sparse features keep their cells, chosen or not. */
  select(features: readonly number[]): void {
    const { panels, places } = this;
    this.features = features;
    this.panelCount = this.nextCell = this.nextFeature = 0;
    for (const sparse of this.sparse) {
      const panel = this.startPanel();
      for (const feature of sparse.features) this.addFeature(panel, feature);
      panels.setUint32(panel + Panel.rowStarts, sparse.rowStarts, true);
      panels.setUint32(panel + Panel.places, sparse.places, true);
    }
    const dense = features.filter((feature) => feature in places);
    // Additions to one cell wait for each other, and a narrow last panel would have too few others to hide that.
    const mostLanes = Math.ceil(dense.length / Math.ceil(dense.length / WINDOW_BYTES));
    for (let next = 0; next < dense.length;) {
      const panel = this.startPanel();
      const window = places[dense[next]];
      panels.setUint32(panel + Panel.window, window, true);
      let lane = 0;
      for (; next < dense.length && lane < mostLanes; next++, lane++) {
        const byte = places[dense[next]] - window;
        const bytes = this.codeBytes(dense[next]);
        if (byte + bytes > WINDOW_BYTES) break;
        this.setLane(
          panel,
          lane,
          byte,
          bytes === 2 ? byte + 1 : NO_BYTE,
          this.addFeature(panel, dense[next]),
        );
      }
    }
    this.startPanel();
    this.panelCount--; // the last only marks the end
  }

  /** Returns its offset in `panels`. */
  private startPanel(): number {
    const panel = this.panelCount++ * PANEL_BYTES;
    const firstCell = 4 * Math.ceil(this.nextCell / 4); // panels are cleared a cache line at a time
    this.nextCell = firstCell + 1;
    this.panels.setInt32(panel + Panel.width, 0, true);
    this.panels.setUint32(panel + Panel.features, this.featureList.byteOffset + 4 * this.nextFeature, true);
    this.panels.setInt32(panel + Panel.firstCell, firstCell, true);
    return panel;
  }

  /** Returns where its cells start in the panel. */
  private addFeature(panel: number, feature: number): number {
    const { panels, table, nextCell } = this;
    panels.setInt32(panel + Panel.width, panels.getInt32(panel + Panel.width, true) + 1, true);
    this.featureList[this.nextFeature++] = feature;
    table.descriptors[feature * ColumnField.fields + ColumnField.firstCell] = nextCell;
    this.nextCell += cellCount(table, feature);
    return nextCell - panels.getInt32(panel + Panel.firstCell, true);
  }

  private setLane(panel: number, lane: number, lowByte: number, highByte: number, start: number): void {
    this.panels.setUint16(panel + Panel.picks + 2 * lane, lowByte | (highByte << 8), true);
    this.panels.setUint16(panel + Panel.starts + 2 * lane, start, true);
  }

  private codeBytes(feature: number): number {
    return this.table.columns[feature].codes.BYTES_PER_ELEMENT;
  }
}
