import { withTrainWorkspace } from '../../kernels/train.js';
import { applyLink } from '../../model/link.js';
import type { TreeMember } from '../../model/member.js';
import { checkClassWeight, NO_ROWS } from '../grow/training-rows.js';
import { deriveSeed } from '../../table/random.js';
import { binColumns, EXACT } from '../grow/binning.js';
import { Rounds, type Outcome, type Prefixes } from '../grow/rounds.js';
import { TreesBuilder } from '../grow/trees-builder.js';
import type { FitRequest, Learner } from '../learner.js';
import { withDefaults } from '../params.js';
import { adaboostParams, treeParams, type AdaboostParams, type TreeParams } from '../tree-params.js';
import { Cart } from './cart.js';

export const adaboostLearner: Learner<AdaboostParams> = {
  name: 'adaboost',
  description:
    'AdaBoost (SAMME): small trees vote, and each learns most from the rows that the last got wrong.',
  tasks: ['classification'],
  params: adaboostParams,
  sharedParams: () => ['n_estimators'],
  check: (params, data) => checkClassWeight(params.class_weight, data),
  fit(request, report) {
    withTrainWorkspace((workspace) => {
      const { data, rows, heldOut = NO_ROWS, variants } = request;
      const rounds = new Rounds(request);
      const { shouldStop } = rounds;
      const params = withDefaults(treeParams, variants[0], {
        task: 'classification',
        hasExposure: false,
      }) as TreeParams;
      const columns = binColumns(data.features, EXACT, shouldStop);
      const cart = new Cart(workspace, {
        columns,
        labels: data,
        rows,
        heldOut,
        params,
        isExact: true,
        randomThresholds: false,
        shouldStop,
      });
      const vote = new Vote(cart, request, rounds.longestFirst());
      rounds.run(() => vote.addRound(), [vote], report);
    });
  },
};

/** The say of a tree that stands alone: one that is perfect, or a first that is no better than chance. */
const SOLE_SAY = 0.5;

/** Zhu, Zou, Rosset and Hastie, "Multi-class AdaBoost" (2009), with scikit-learn's probabilities. */
class Vote implements Prefixes {
  private readonly says: number[] = [];
  private readonly errors: number[] = [];
  private readonly builder: TreesBuilder;
  /** [held-out rows × classes] */
  private readonly sums: Float64Array;
  /** [nodes]. The class that each votes for. */
  private readonly choices: Int32Array;
  private nodes = 0;

  constructor(
    private readonly cart: Cart,
    private readonly request: FitRequest<AdaboostParams>,
    readonly open: number[],
  ) {
    const { table, tree } = cart;
    this.builder = new TreesBuilder(tree.width, request.variants[open[0]].n_estimators);
    this.sums = new Float64Array((table.rowCount - table.trainCount) * tree.width);
    this.choices = new Int32Array(tree.capacity);
  }

  get rounds(): number {
    return this.says.length;
  }

  /** Returns whether another round could add anything. */
  addRound(): boolean {
    const { tree } = this.cart;
    this.normalizeWeights();
    this.cart.grow(deriveSeed(this.request.seed, this.rounds));
    this.castVotes();
    const error = this.scaleWrongRows(1) / tree.weight[0];
    const logOdds = Math.log((1 - error) / error) + Math.log(tree.width - 1);
    const helps = logOdds > 1e-12;
    if (!helps && this.rounds > 0) return false;
    if (!helps) tree.value.fill(0, 0, tree.size * tree.width);
    const goesOn = helps && error > 0;
    const say = goesOn ? (this.request.variants[0].learning_rate * logOdds) / 2 : SOLE_SAY;
    this.keepTree(say, error);
    return goesOn && Number.isFinite(this.scaleWrongRows(Math.exp(2 * say)));
  }

  outcome(): Outcome {
    const { width } = this.cart.tree;
    const allSays = this.says.reduce((sum, say) => sum + say);
    const member = (): TreeMember => ({
      kind: 'trees',
      algorithm: 'adaboost',
      link: 'softmax',
      base: new Float64Array(width),
      combine: 'mean',
      treesPerRound: 1,
      roundWeights: Float64Array.from(this.says),
      roundErrors: Float64Array.from(this.errors),
      trees: this.builder.build(this.rounds),
    });
    return {
      predictions: applyLink(
        'softmax',
        this.sums.map((sum) => sum / allSays),
        width,
      ),
      member: this.request.keepMember ? member() : undefined,
      rounds: this.rounds,
      nodes: this.nodes,
    };
  }

  /** A row that is always right must keep some weight, or a node could have none. */
  private normalizeWeights(): void {
    const { weights, trainCount } = this.cart.table;
    let total = 0;
    for (let row = 0; row < trainCount; row++) total += weights[row];
    for (let row = 0; row < trainCount; row++) weights[row] = Math.max(weights[row] / total, Number.EPSILON);
  }

  /** Turns each node's class shares into a vote for the largest. A vote sums to 0. */
  private castVotes(): void {
    const { size, width, value } = this.cart.tree;
    for (let node = 0; node < size; node++) {
      let choice = 0;
      for (let k = 1; k < width; k++) if (value[node * width + k] > value[node * width + choice]) choice = k;
      value.fill(-1 / (width - 1) ** 2, node * width, (node + 1) * width);
      value[node * width + choice] = 1 / (width - 1);
      this.choices[node] = choice;
    }
  }

  /** Multiplies the weight of each row that the tree gets wrong, and returns their sum. */
  private scaleWrongRows(factor: number): number {
    const { tree, table } = this.cart;
    const { rows, targets, weights } = table;
    let wrong = 0;
    for (let node = 0; node < tree.size; node++) {
      if (!tree.isLeaf(node)) continue;
      for (let i = tree.start[node]; i < tree.end[node]; i++) {
        if (targets[rows[i]] !== this.choices[node]) wrong += weights[rows[i]] *= factor;
      }
    }
    return wrong;
  }

  private keepTree(say: number, error: number): void {
    const { tree, table } = this.cart;
    const { width, value } = tree;
    this.says.push(say);
    this.errors.push(error);
    this.nodes += tree.size;
    if (this.request.keepMember) this.builder.add(tree, tree.left);
    for (let node = 0; node < tree.size; node++) {
      if (!tree.isLeaf(node)) continue;
      for (let i = tree.passingStart[node]; i < tree.passingEnd[node]; i++) {
        const at = (table.rows[i] - table.trainCount) * width;
        for (let k = 0; k < width; k++) this.sums[at + k] += say * value[node * width + k];
      }
    }
  }
}
