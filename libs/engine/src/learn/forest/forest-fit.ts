import { withTrainWorkspace } from '../../kernels/train.js';
import { binColumns, EXACT } from '../grow/binning.js';
import { countMeant, NO_ROWS, rowsMeant, rowsWithWeight } from '../grow/training-rows.js';
import { Rounds } from '../grow/rounds.js';
import type { FitRequest, FitResult } from '../learner.js';
import type { ForestParams } from '../tree-params.js';
import { Average } from './average.js';
import { Cart } from './cart.js';
import { Cutter, type Cut } from './cut.js';
import { TreeSupply, type ForestPlan } from './tree-supply.js';

export interface ForestKind {
  readonly algorithm: string;
  readonly randomThresholds: boolean;
}

/** Grows each tree once, as far as any variant lets it, and cuts it back for each of them. */
export function fitForest(
  kind: ForestKind,
  request: FitRequest<ForestParams>,
  report: (result: FitResult) => void,
): void {
  const { variants } = request;
  const rounds = new Rounds(request);
  const plan = planForest(kind, request, rounds);
  withTrainWorkspace((workspace) => {
    const cart = new Cart(workspace, { ...plan.cart, shouldStop: rounds.shouldStop });
    const forest = { algorithm: kind.algorithm, cart, plan, request, cutter: new Cutter(cart.tree) };
    const averages = groupByCut(variants, cart).map(
      ({ cut, members }) => new Average(forest, cut, rounds.longestFirst(members)),
    );
    const trees = new TreeSupply(cart, plan);
    const addTree = (tree: number): boolean => {
      trees.supply(tree);
      return true;
    };
    try {
      rounds.run(addTree, averages, report);
    } finally {
      trees.dismiss();
    }
  });
}

function planForest(
  { randomThresholds }: ForestKind,
  request: FitRequest<ForestParams>,
  rounds: Rounds,
): ForestPlan {
  const { data, variants, seed, heldOut = NO_ROWS, outOfBag = false } = request;
  const { bootstrap, max_samples, max_bins } = variants[0];
  const rows = rowsWithWeight(data, request.rows);
  const columns = binColumns(data.features, { ...EXACT, maxBins: max_bins ?? Infinity }, rounds.shouldStop);
  const labels = { target: data.target, classNames: data.classNames };
  const params = loosest(variants, rows.length);
  // Pruning and a limit on leaves weigh each branch against the others.
  const weighsBranches = params.max_leaf_nodes !== null || variants.some(({ ccp_alpha }) => ccp_alpha > 0);
  return {
    cart: { columns, labels, rows, heldOut, params, isExact: max_bins === null, randomThresholds },
    seed,
    treeCount: rounds.roundsOf(rounds.longestFirst()[0]),
    draws: bootstrap ? countMeant(max_samples ?? 1, rows.length, Math.round) : undefined,
    outOfBag,
    mayBePartial: !request.keepMember && !weighsBranches,
  };
}

function loosest(variants: readonly ForestParams[], rowCount: number): ForestParams {
  const maxDepth = variants.reduce((most, { max_depth }) => Math.max(most, max_depth ?? Infinity), 0);
  const splitRows = ({ min_samples_split }: ForestParams): number => rowsMeant(min_samples_split, rowCount);
  const finest = variants.reduce((best, params) => (splitRows(params) < splitRows(best) ? params : best));
  return { ...finest, max_depth: maxDepth };
}

function groupByCut(variants: readonly ForestParams[], { table }: Cart): { cut: Cut; members: number[] }[] {
  const groups = new Map<string, { cut: Cut; members: number[] }>();
  variants.forEach((params, variant) => {
    const cut: Cut = {
      maxDepth: params.max_depth ?? Infinity,
      minSplitRows: rowsMeant(params.min_samples_split, table.trainCount),
      alpha: params.ccp_alpha,
    };
    const key = Object.values(cut).join();
    if (!groups.has(key)) groups.set(key, { cut, members: [] });
    groups.get(key)!.members.push(variant);
  });
  return [...groups.values()];
}
