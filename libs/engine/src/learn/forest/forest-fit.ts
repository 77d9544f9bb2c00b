import { withTrainWorkspace } from '../../kernels/train.js';
import { deriveSeed } from '../../table/random.js';
import { countMeant, NO_ROWS, rowsMeant } from '../grow/training-rows.js';
import { Rounds } from '../grow/rounds.js';
import type { FitRequest, FitResult } from '../learner.js';
import type { ForestParams } from '../tree-params.js';
import { Average } from './average.js';
import { Cart } from './cart.js';
import { Cutter, type Cut } from './cut.js';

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
  withTrainWorkspace((workspace) => {
    const { data, rows, variants } = request;
    const rounds = new Rounds(request);
    const cart = new Cart(workspace, {
      data,
      rows,
      heldOut: request.heldOut ?? NO_ROWS,
      params: loosest(variants, rows.length),
      maxBins: variants[0].max_bins,
      randomThresholds: kind.randomThresholds,
      shouldStop: rounds.shouldStop,
    });
    const grow = variants[0].bootstrap
      ? bootstrapper(cart, request)
      : (seed: number): void => cart.grow(seed);
    const addTree = (tree: number): boolean => {
      grow(deriveSeed(request.seed, tree));
      return true;
    };
    const forest = { algorithm: kind.algorithm, cart, request, cutter: new Cutter(cart.tree) };
    const averages = groupByCut(variants, cart).map(
      ({ cut, members }) => new Average(forest, cut, rounds.longestFirst(members)),
    );
    rounds.run(addTree, averages, report);
  });
}

function loosest(variants: readonly ForestParams[], rowCount: number): ForestParams {
  const maxDepth = variants.reduce((most, { max_depth }) => Math.max(most, max_depth ?? Infinity), 0);
  const splitRows = ({ min_samples_split }: ForestParams): number => rowsMeant(min_samples_split, rowCount);
  const finest = variants.reduce((best, params) => (splitRows(params) < splitRows(best) ? params : best));
  return { ...finest, max_depth: maxDepth };
}

/** A row drawn twice is one row of twice the weight. */
function bootstrapper(
  cart: Cart,
  { variants, outOfBag = false }: FitRequest<ForestParams>,
): (seed: number) => void {
  const { workspace, kernels, trainCount, weights } = cart.table;
  const { max_samples } = variants[0];
  const draws = max_samples === null ? trainCount : countMeant(max_samples, trainCount, Math.round);
  const counts = workspace.allocate(Uint32Array, trainCount);
  const ownWeights = weights.slice(0, trainCount);
  return (seed) => {
    counts.fill(0);
    kernels.drawWithReplacement(counts.byteOffset, trainCount, draws, deriveSeed(seed, -1));
    for (let row = 0; row < trainCount; row++) weights[row] = ownWeights[row] * counts[row];
    cart.growOnDrawn(seed, counts, outOfBag);
  };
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
