import { CELL_BYTES, Found } from '../../kernels/train.js';
import { Random } from '../../table/random.js';
import type { SharedKernels } from '../crew/kernel-crew.js';
import type { FitTable, FoundSplit } from '../grow/fit-table.js';
import type { CellLayout } from './cell-layout.js';
import type { NodeUnits } from './node-units.js';

/** The kernels' Search: six doubles, then four addresses. */
const Setting = {
  hessianScale: 0,
  lowest: 1,
  highest: 2,
  seed: 3,
  dispersion: 4,
  unitsPerRow: 5,
  fields: 6,
} as const;
const Address = { histogram: 0, skipped: 1, totals: 2, found: 3, fields: 4 } as const;

/** The search for one node's best split in its histogram. Reused from node to node. */
export class NodeSearch {
  readonly found: FoundSplit;
  private readonly settings: Float64Array;
  private readonly addresses: Uint32Array;
  private readonly scalePair: Float32Array;
  /** [features] */
  private readonly skipped: Uint8Array;
  private units!: NodeUnits;
  private hasStarted = false;
  private drawnFrom: readonly number[] = [];

  /** @param featureShare The share of the layout's features that each node may use. */
  constructor(
    table: FitTable,
    private readonly layout: CellLayout,
    private readonly featureShare: number,
  ) {
    const { workspace } = table;
    this.found = table.allocateFound();
    this.skipped = workspace.allocate(Uint8Array, table.columns.length);
    this.scalePair = workspace.allocate(Float32Array, 2);
    const settings = (this.settings = workspace.allocate(Float64Array, Setting.fields + Address.fields / 2));
    this.addresses = new Uint32Array(
      settings.buffer,
      settings.byteOffset + 8 * Setting.fields,
      Address.fields,
    );
    this.addresses.set([
      0,
      this.skipped.byteOffset,
      workspace.scratch(4 * CELL_BYTES),
      this.found.fields.byteOffset,
    ]);
    this.drawFeatures(0);
  }

  /** The address of (gradient scale, hessian scale). */
  get scales(): number {
    return this.scalePair.byteOffset;
  }

  get unitsPerRow(): number {
    return this.settings[Setting.unitsPerRow];
  }

  /** The step between those of the best split's two sides, if its feature has a constraint. */
  get middleStep(): number {
    const { lowest, highest, gradientScale, hessianScale } = this.units;
    return Math.min(
      Math.max((this.found.fields[Found.middle] * hessianScale) / gradientScale, lowest),
      highest,
    );
  }

  prepare(histogram: number, units: NodeUnits, seed: number): this {
    const { settings } = this;
    const unitsPerStep = units.gradientScale / units.hessianScale;
    this.units = units;
    this.hasStarted = false;
    this.addresses[Address.histogram] = histogram;
    this.scalePair[0] = units.gradientScale;
    this.scalePair[1] = settings[Setting.hessianScale] = units.hessianScale;
    settings[Setting.lowest] = units.lowest * unitsPerStep;
    settings[Setting.highest] = units.highest * unitsPerStep;
    settings[Setting.seed] = seed;
    settings[Setting.dispersion] = units.dispersion * unitsPerStep * units.gradientScale;
    if (this.featureShare < 1 || this.drawnFrom !== this.layout.features) this.drawFeatures(seed);
    return this;
  }

  search(kernels: SharedKernels, firstPanel: number, lastPanel: number): void {
    if (!this.hasStarted) kernels.startSearch(this.settings.byteOffset, firstPanel);
    this.hasStarted = true;
    kernels.searchPanels(this.settings.byteOffset, firstPanel, lastPanel);
  }

  private drawFeatures(seed: number): void {
    const { features } = this.layout;
    if (this.drawnFrom !== features) this.skipped.fill(1);
    this.drawnFrom = features;
    const random = new Random(seed);
    let wanted = Math.max(1, Math.round(this.featureShare * features.length));
    for (let i = 0; i < features.length; i++) {
      const isDrawn = +(random.below(features.length - i) < wanted);
      this.skipped[features[i]] = 1 - isDrawn;
      wanted -= isDrawn;
    }
  }
}
