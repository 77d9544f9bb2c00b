import { ColumnField, PANEL_BYTES } from '../../kernels/train.js';
import type { FitTable } from '../grow/fit-table.js';

/**
 * More levels than these are too rare to learn from, and their cells would outweigh the rows. Eight
 * such features and a spare cell still fit a panel, whose places are 15 bits.
 */
export const MAX_LEVELS = 4092;

/** One vector of a record. */
const WINDOW_BYTES = 16;
/** A shuffle index that yields a zero byte. */
const NO_BYTE = 0x80;
/** Byte offsets in the kernels' Panel. */
const Panel = { picks: 0, starts: 32, window: 64, width: 68, features: 72, firstCell: 76 } as const;
/** Records are written in stretches that stay in the cache from one feature to the next. */
const STRETCH_BYTES = 2 ** 18;

/** Keeps the training rows' codes row by row, and gives a tree's features their cells in a histogram. */
export class CellLayout {
  features: readonly number[] = [];
  panelCount = 0;
  /** The most cells that any choice of features needs. */
  readonly maxCells: number;
  /** [features]. The address of each one's code in the first record. */
  private readonly places: number[] = [];
  private readonly panels: DataView;
  private readonly featureList: Int32Array;

  /** @param usable The features that any tree may use, ascending. */
  constructor(
    private readonly table: FitTable,
    usable: readonly number[],
  ) {
    const { workspace, kernels, trainCount } = table;
    const bytes = usable.reduce((sum, feature) => sum + this.codeBytes(feature), 0);
    // A short record that never straddles two cache lines is worth its padding.
    const recordBytes = bytes < 64 ? 2 ** Math.ceil(Math.log2(bytes)) : bytes;
    let place = workspace.scratch(recordBytes * trainCount);
    for (const feature of usable) {
      this.places[feature] = place;
      place += this.codeBytes(feature);
    }
    const mostPanels = Math.ceil(bytes / (WINDOW_BYTES - 1));
    const panels = workspace.allocate(Uint8Array, (mostPanels + 1) * PANEL_BYTES);
    this.panels = new DataView(panels.buffer, panels.byteOffset, panels.length);
    this.featureList = workspace.allocate(Int32Array, usable.length);
    this.maxCells = usable.reduce((sum, feature) => sum + this.cellCount(feature), 4 * mostPanels);
    workspace.bind({ panels, recordBytes });
    const stretch = Math.max(64, Math.floor(STRETCH_BYTES / recordBytes));
    for (let start = 0; start < trainCount; start += stretch) {
      const end = Math.min(start + stretch, trainCount);
      for (const feature of usable) kernels.fillRecords(feature, this.places[feature], start, end);
    }
  }

  /** @param features Ascending. */
  select(features: readonly number[]): void {
    const { panels, places } = this;
    this.features = features;
    this.featureList.set(features);
    let cell = 0;
    let next = 0;
    for (this.panelCount = 0; ; this.panelCount++) {
      const panel = this.panelCount * PANEL_BYTES;
      const firstCell = 4 * Math.ceil(cell / 4); // panels are cleared a cache line at a time
      cell = firstCell + 1;
      panels.setUint32(panel + Panel.features, this.featureList.byteOffset + 4 * next, true);
      panels.setInt32(panel + Panel.firstCell, firstCell, true);
      if (next === features.length) return;
      const window = places[features[next]];
      let width = 0;
      for (; next < features.length; next++, width++) {
        const feature = features[next];
        const byte = places[feature] - window;
        if (byte + this.codeBytes(feature) > WINDOW_BYTES) break;
        this.setLane(
          panel,
          width,
          byte,
          this.codeBytes(feature) === 2 ? byte + 1 : NO_BYTE,
          cell - firstCell,
        );
        this.table.descriptors[feature * ColumnField.fields + ColumnField.firstCell] = cell;
        cell += this.cellCount(feature);
      }
      if (width % 2 === 1) this.setLane(panel, width, NO_BYTE, NO_BYTE, 0);
      panels.setUint32(panel + Panel.window, window, true);
      panels.setInt32(panel + Panel.width, width, true);
    }
  }

  private setLane(panel: number, lane: number, lowByte: number, highByte: number, start: number): void {
    this.panels.setUint16(panel + Panel.picks + 2 * lane, lowByte | (highByte << 8), true);
    this.panels.setUint16(panel + Panel.starts + 2 * lane, start, true);
  }

  private codeBytes(feature: number): number {
    return this.table.columns[feature].codes.BYTES_PER_ELEMENT;
  }

  /** One cell for MISSING, then the others in fours, as the scan takes them. */
  private cellCount(feature: number): number {
    return 1 + 4 * Math.ceil((this.table.columns[feature].lows.length - 1) / 4);
  }
}
