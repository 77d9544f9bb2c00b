import { Found } from '../../kernels/train.js';
import { pieceStart, type SharedKernels } from '../crew/kernel-crew.js';
import type { GrownTree } from '../grow/grown-tree.js';
import type { CellLayout } from './cell-layout.js';
import type { HistogramPool } from './histogram-pool.js';
import { NodeSearch } from './node-search.js';
import type { NodeUnits } from './node-units.js';

/** By node. */
export interface NodeState {
  readonly histogram: Uint32Array;
  readonly units: readonly NodeUnits[];
}

export const NO_SIBLING = -1;

/** A cache line of each record, and about 256 KB of cells. */
const PANELS_AT_A_TIME = 4;
/** What clearing, subtracting and scanning one feature cost, in rows. */
const SEARCH_ROWS = 1000;

/**
 * Fills one node's histogram from its rows and searches it. A sibling, which comes with their parent's
 * histogram, is searched in what the node leaves of that.
 */
export class Sweep {
  /** [pieces]. Each piece's searches of the node and of its sibling. */
  private readonly searches: (readonly [NodeSearch, NodeSearch])[] = [];
  private pieces = 1;
  private node = 0;
  private sibling = NO_SIBLING;
  private searchesNode = false;
  private isFilled = false;

  constructor(
    private readonly tree: GrownTree,
    private readonly nodes: NodeState,
    private readonly layout: CellLayout,
    private readonly pool: HistogramPool,
    private readonly featureShare: number,
  ) {
    // Made here, since V8 would discard the compiled sweep on meeting this step in the next fit.
    this.addPiece();
  }

  run(node: number, searchesNode: boolean, sibling: number): void {
    const { tree, layout } = this;
    const { crew } = tree.table;
    const rows = tree.samples(node);
    tree.table.list(tree.start[node], tree.end[node]);
    // Threads take panels of their own from a wide table, and rows from a narrow one.
    const isWide = layout.panelCount >= 2 * PANELS_AT_A_TIME;
    const ways = crew.piecesFor((isWide ? rows + SEARCH_ROWS : rows - SEARCH_ROWS) * layout.features.length);
    this.pieces = isWide ? Math.min(layout.panelCount, ways) : 1;
    this.node = node;
    this.sibling = sibling;
    this.searchesNode = searchesNode;
    for (let piece = 0; piece < this.pieces; piece++) this.prepare(piece);
    this.isFilled = !isWide && ways > 1;
    if (this.isFilled) this.fillByRows(ways);
    if (this.pieces === 1) this.sweepPanels(tree.table.kernels, 0);
    else crew.share(this.pieces, (kernels, piece) => this.sweepPanels(kernels, piece));
  }

  private prepare(piece: number): void {
    const { tree, node, sibling } = this;
    const { histogram, units } = this.nodes;
    if (piece === this.searches.length) this.addPiece();
    this.searches[piece][0].prepare(histogram[node], units[node], tree.seed[node]);
    if (sibling !== NO_SIBLING)
      this.searches[piece][1].prepare(histogram[sibling], units[sibling], tree.seed[sibling]);
  }

  /** A few panels at a time, so that their cells are filled, subtracted and scanned while in the cache. */
  private sweepPanels(kernels: SharedKernels, piece: number): void {
    const { node, sibling, searchesNode, isFilled, pieces } = this;
    const { histogram } = this.nodes;
    const { panelCount } = this.layout;
    const searches = this.searches[piece];
    const { scales } = searches[0];
    const start = this.tree.start[node];
    const end = this.tree.end[node];
    const stop = pieceStart(0, panelCount, piece + 1, pieces);
    for (let first = pieceStart(0, panelCount, piece, pieces); first < stop; first += PANELS_AT_A_TIME) {
      const last = Math.min(first + PANELS_AT_A_TIME, stop);
      if (searchesNode && !isFilled)
        kernels.fillHistogram(histogram[node], first, last, start, end, scales, 0);
      if (searchesNode) searches[0].search(kernels, first, last);
      if (sibling === NO_SIBLING) continue;
      if (searchesNode || isFilled)
        kernels.combineHistograms(histogram[sibling], histogram[node], first, last, -1);
      else kernels.fillHistogram(histogram[sibling], first, last, start, end, scales, 1);
      searches[1].search(kernels, first, last);
    }
  }

  /** The last run's best search of the node (0) or its sibling (1). Of equals, the first, as one thread would find. */
  best(side: 0 | 1): NodeSearch {
    let best = this.searches[0][side];
    for (let piece = 1; piece < this.pieces; piece++) {
      const search = this.searches[piece][side];
      if (search.found.fields[Found.gain] > best.found.fields[Found.gain]) best = search;
    }
    return best;
  }

  private addPiece(): void {
    const search = (): NodeSearch => new NodeSearch(this.tree.table, this.layout, this.featureShare);
    this.searches.push([search(), search()]);
  }

  private fillByRows(pieces: number): void {
    const { tree, pool, node } = this;
    const histogram = this.nodes.histogram[node];
    const { scales } = this.searches[0][0];
    const { panelCount } = this.layout;
    const parts = Array.from({ length: pieces }, (_, piece) => (piece === 0 ? histogram : pool.take()));
    const startOf = (piece: number): number => pieceStart(tree.start[node], tree.end[node], piece, pieces);
    tree.table.crew.share(pieces, (kernels, piece) =>
      kernels.fillHistogram(parts[piece], 0, panelCount, startOf(piece), startOf(piece + 1), scales, 0),
    );
    for (const part of parts.slice(1)) {
      tree.table.kernels.combineHistograms(histogram, part, 0, panelCount, 1);
      pool.release(part);
    }
  }
}
