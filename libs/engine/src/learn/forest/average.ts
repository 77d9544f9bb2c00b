import type { TreeMember } from '../../model/member.js';
import type { Outcome, Prefixes } from '../grow/rounds.js';
import { NO_ROWS, timesExposure } from '../grow/training-rows.js';
import { TreesBuilder } from '../grow/trees-builder.js';
import type { FitRequest } from '../learner.js';
import type { ForestParams } from '../tree-params.js';
import type { Cart } from './cart.js';
import type { Cut, Cutter } from './cut.js';
import { isPartial, type ForestPlan } from './tree-supply.js';

interface Forest {
  readonly algorithm: string;
  readonly request: FitRequest<ForestParams>;
  readonly plan: ForestPlan;
  readonly cart: Cart;
  readonly cutter: Cutter;
}

/** The mean of the trees so far, all cut the same way. */
export class Average implements Prefixes {
  /** The first of the table's rows that is predicted. */
  private readonly firstRow: number;
  /** [predicted rows × (width + 1)]. Each row's summed leaf values, then the number of trees it passed. */
  private sums?: Float64Array;
  private builder?: TreesBuilder;
  private trees = 0;
  private wholeTrees = 0;
  private wholeTreeNodes = 0;

  constructor(
    private readonly forest: Forest,
    private readonly cut: Cut,
    readonly open: number[],
  ) {
    this.firstRow = forest.request.outOfBag ? 0 : forest.cart.table.trainCount;
  }

  advance(): void {
    const { cutter, plan, request } = this.forest;
    const { tree, table } = this.forest.cart;
    const { width, value } = tree;
    const { rows } = table;
    const { firstRow } = this;
    const sums = (this.sums ??= new Float64Array((table.rowCount - firstRow) * (width + 1)));
    cutter.cut(this.cut);
    const nodes = cutter.eachLeaf((leaf) => {
      for (let i = tree.passingStart[leaf]; i < tree.passingEnd[leaf]; i++) {
        const at = (rows[i] - firstRow) * (width + 1);
        for (let k = 0; k < width; k++) sums[at + k] += value[leaf * width + k];
        sums[at + width]++;
      }
    });
    if (!isPartial(plan, this.trees++)) {
      this.wholeTrees++;
      this.wholeTreeNodes += nodes;
    }
    if (!request.keepMember) return;
    this.builder ??= new TreesBuilder(width, request.variants[this.open[0]].n_estimators);
    this.builder.add(tree, cutter.children);
  }

  outcome(): Outcome {
    const { data, heldOut = NO_ROWS, outOfBag, variants } = this.forest.request;
    const { trainCount } = this.forest.cart.table;
    const outcome = {
      predictions: timesExposure(
        data,
        heldOut,
        this.means(heldOut.length, (i) => trainCount + i),
      ),
      outOfBag: outOfBag && variants[0].bootstrap ? this.outOfBagMeans() : undefined,
      member: this.builder && this.member(this.builder),
      rounds: this.trees,
      nodes: Math.round((this.wholeTreeNodes * this.trees) / this.wholeTrees),
    };
    // A pruning path has a thousand of these, each needed only until its last variant is reported.
    if (this.open.length === 0) this.sums = this.builder = undefined;
    return outcome;
  }

  /** NaN for a row that passed no tree, or that is not in the table. */
  private means(count: number, tableRow: (index: number) => number): Float64Array {
    const { width } = this.forest.cart.tree;
    const sums = this.sums!;
    const means = new Float64Array(count * width);
    for (let i = 0; i < count; i++) {
      const at = (tableRow(i) - this.firstRow) * (width + 1);
      for (let k = 0; k < width; k++) means[i * width + k] = at < 0 ? NaN : sums[at + k] / sums[at + width];
    }
    return means;
  }

  private outOfBagMeans(): Float64Array {
    const { data, rows } = this.forest.request;
    const tableRows = new Int32Array(data.features.rowCount).fill(-1);
    this.forest.cart.trainRows.forEach((row, tableRow) => (tableRows[row] = tableRow));
    return timesExposure(
      data,
      rows,
      this.means(rows.length, (i) => tableRows[rows[i]]),
    );
  }

  private member(builder: TreesBuilder): TreeMember {
    return {
      kind: 'trees',
      algorithm: this.forest.algorithm,
      link: 'identity',
      base: new Float64Array(this.forest.cart.tree.width),
      combine: 'mean',
      treesPerRound: 1,
      roundWeights: new Float64Array(this.trees).fill(1),
      trees: builder.build(this.trees),
    };
  }
}
