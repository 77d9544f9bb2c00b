import { receiveMessageOnPort } from 'node:worker_threads';
import { withTrainWorkspace } from '../../kernels/train.js';
import { deriveSeed } from '../../table/random.js';
import { Crew, type Helper } from '../crew/crew.js';
import type { TreeCopy } from '../grow/grown-tree.js';
import { Cart, type CartOptions } from './cart.js';

export interface ForestPlan {
  readonly cart: Omit<CartOptions, 'shouldStop'>;
  readonly seed: number;
  readonly treeCount: number;
  /** How many rows each tree draws with replacement; undefined for all of them, once. */
  readonly draws?: number;
  /** Whether rows that were not drawn pass through the tree. */
  readonly outOfBag: boolean;
  /** Whether only the passing rows' answers matter, and not the trees that give them. */
  readonly mayBePartial: boolean;
}

/** So many trees share a whole one, by which the forest's size is counted. */
const TREES_PER_WHOLE = 16;

export const isPartial = (plan: ForestPlan, tree: number): boolean =>
  plan.mayBePartial && tree % TREES_PER_WHOLE > 0;

/** Less, and the forest is done before a helper is ready. In rows × trees. */
const MIN_HELPED_ROWS = 500_000;
/** A helper cannot be interrupted, so its trees must be quick. In rows × features tried. */
const MAX_HELPED_CELLS = 20_000_000;

/** Returns a function that grows the forest's tree of a given number in `cart.tree`. */
function treeGrower(cart: Cart, plan: ForestPlan): (tree: number) => void {
  const { seed, draws, outOfBag } = plan;
  if (draws === undefined) return (tree) => cart.grow(deriveSeed(seed, tree), isPartial(plan, tree));
  const { workspace, kernels, trainCount, weights } = cart.table;
  const counts = workspace.allocate(Uint32Array, trainCount);
  const ownWeights = weights.slice(0, trainCount);
  return (tree) => {
    const treeSeed = deriveSeed(seed, tree);
    kernels.drawWithReplacement(counts.byteOffset, trainCount, draws, deriveSeed(treeSeed, -1));
    // A row drawn twice is one row of twice the weight.
    for (let row = 0; row < trainCount; row++) weights[row] = ownWeights[row] * counts[row];
    cart.growOnDrawn(treeSeed, counts, outOfBag, isPartial(plan, tree));
  };
}

/** The helper's side. */
export function growTrees(plan: ForestPlan, { mailbox, port }: Helper): void {
  withTrainWorkspace((workspace) => {
    const cart = new Cart(workspace, { ...plan.cart, shouldStop: () => false });
    const grow = treeGrower(cart, plan);
    mailbox.serve(() => {
      grow(mailbox.letter[0]);
      const copy = cart.tree.copy();
      port.postMessage(
        copy,
        copy.arrays.map(({ buffer }) => buffer as ArrayBuffer),
      );
    });
  });
}

/** Puts a forest's trees in `cart.tree` one after another. Helpers grow those just ahead. */
export class TreeSupply {
  private readonly grow: (tree: number) => void;
  private readonly crew: Crew<'growTrees'>;
  private readonly isWorthHelp: boolean;
  private readonly ordered = new Map<number, Helper>();

  constructor(
    private readonly cart: Cart,
    private readonly plan: ForestPlan,
  ) {
    this.grow = treeGrower(cart, plan);
    this.crew = new Crew('growTrees', () => plan);
    const { trainCount } = cart.table;
    const isQuick = trainCount * cart.featuresPerSplit <= MAX_HELPED_CELLS;
    this.isWorthHelp = plan.treeCount > 1 && trainCount * plan.treeCount >= MIN_HELPED_ROWS && isQuick;
  }

  supply(tree: number): void {
    const helper = this.ordered.get(tree);
    this.ordered.delete(tree);
    const copy = helper?.mailbox.collect()
      ? (receiveMessageOnPort(helper.port)!.message as TreeCopy)
      : undefined;
    // This thread keeps the next tree for itself.
    if (this.isWorthHelp) this.orderFrom(copy ? tree + 2 : tree + 1);
    if (copy) this.cart.tree.adopt(copy);
    else this.grow(tree);
  }

  dismiss(): void {
    this.crew.dismiss();
  }

  private orderFrom(first: number): void {
    this.crew.muster(true);
    const busy = new Set(this.ordered.values());
    let tree = first;
    for (const helper of this.crew.helpers.filter((candidate) => !busy.has(candidate))) {
      while (this.ordered.has(tree)) tree++;
      if (tree >= this.plan.treeCount) return;
      this.ordered.set(tree, helper);
      helper.mailbox.letter[0] = tree;
      helper.mailbox.post();
    }
  }
}
