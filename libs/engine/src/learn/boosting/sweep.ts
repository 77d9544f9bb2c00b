import { Found } from '../../kernels/train.js';
import { pieceStart, type SharedKernels } from '../crew/kernel-crew.js';
import type { GrownTree } from '../grow/grown-tree.js';
import type { CellLayout } from './cell-layout.js';
import type { HistogramPool } from './histogram-pool.js';
import { NodeSearch, type NodeUnits } from './node-search.js';

export interface SweptNode {
  readonly node: number;
  readonly histogram: number;
  readonly units: NodeUnits;
}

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

  constructor(
    private readonly tree: GrownTree,
    private readonly layout: CellLayout,
    private readonly pool: HistogramPool,
    private readonly featureShare: number,
  ) {}

  run(own: SweptNode, searchesOwn: boolean, sibling?: SweptNode): void {
    const { tree, layout } = this;
    const { crew } = tree.table;
    const { panelCount } = layout;
    const start = tree.start[own.node];
    const end = tree.end[own.node];
    // Threads take panels of their own from a wide table, and rows from a narrow one.
    const isWide = panelCount >= 2 * PANELS_AT_A_TIME;
    const pieces = (this.pieces = isWide
      ? Math.min(panelCount, crew.piecesFor((end - start + SEARCH_ROWS) * layout.features.length))
      : 1);
    const rowPieces = isWide ? 1 : crew.piecesFor((end - start - SEARCH_ROWS) * layout.features.length);
    for (let piece = 0; piece < pieces; piece++) {
      const searches = (this.searches[piece] ??= [this.newSearch(), this.newSearch()]);
      searches[0].prepare(own.histogram, own.units, tree.seed[own.node]);
      if (sibling) searches[1].prepare(sibling.histogram, sibling.units, tree.seed[sibling.node]);
    }
    const { scales } = this.searches[0][0];
    if (rowPieces > 1) this.fillByRows(own, rowPieces, scales);

    const needsOwn = searchesOwn || rowPieces > 1;
    // A few panels at a time, so that their cells are filled, subtracted and scanned while in the cache.
    crew.share(pieces, (kernels: SharedKernels, piece: number) => {
      const searches = this.searches[piece];
      const stop = pieceStart(0, panelCount, piece + 1, pieces);
      for (let first = pieceStart(0, panelCount, piece, pieces); first < stop; first += PANELS_AT_A_TIME) {
        const last = Math.min(first + PANELS_AT_A_TIME, stop);
        if (needsOwn && rowPieces === 1)
          kernels.fillHistogram(own.histogram, first, last, start, end, scales, 0);
        if (searchesOwn) searches[0].search(kernels, first, last);
        if (!sibling) continue;
        if (needsOwn) kernels.combineHistograms(sibling.histogram, own.histogram, first, last, -1);
        else kernels.fillHistogram(sibling.histogram, first, last, start, end, scales, 1);
        searches[1].search(kernels, first, last);
      }
    });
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

  private newSearch(): NodeSearch {
    return new NodeSearch(this.tree.table, this.layout, this.featureShare);
  }

  private fillByRows({ node, histogram }: SweptNode, pieces: number, scales: number): void {
    const { tree, pool } = this;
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
