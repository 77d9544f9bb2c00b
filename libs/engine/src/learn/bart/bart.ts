import { z } from 'zod';
import { weightedMean } from '../../metrics/row-losses.js';
import { applyLink } from '../../model/link.js';
import type { TreeMember } from '../../model/member.js';
import { InputError } from '../../table/input-error.js';
import { Random } from '../../table/random.js';
import { gather } from '../../table/rows.js';
import { meanTarget } from '../constant.js';
import { NO_ROWS, rowsWithWeight, timesExposure } from '../grow/training-rows.js';
import type { FitRequest, FitResult, Learner } from '../learner.js';
import type { ParamsOf, ParamSpecs } from '../params.js';
import { estimators, MAX_ESTIMATORS } from '../tree-params.js';
import { makeAxes } from './axis.js';
import { Draws } from './draws.js';
import { gaussian, poisson } from './families.js';
import { type Chain, SampledTree } from './sampled-tree.js';

const bartParams = {
  n_estimators: estimators('The number of trees in each draw.', 200),
  burn_in: {
    description: 'The sweeps over all trees that are thrown away while the sampler settles.',
    schema: z.int().min(0).max(MAX_ESTIMATORS),
    default: 200,
    range: 'integer',
  },
  draws: estimators(
    'The sweeps that are kept. Their mean is the prediction; their spread, the interval.',
    500,
  ),
} satisfies ParamSpecs;

type BartParams = ParamsOf<typeof bartParams>;

const MOST_STORED_TREES = 2_000_000;
/** Each tree keeps a byte for each row. */
const MOST_TREE_ROWS = 2 ** 30;

function startChain(
  { data, rows: offered, heldOut = NO_ROWS, seed }: FitRequest<BartParams>,
  treeCount: number,
): { chain: Chain; trees: SampledTree[]; weights: Float64Array } {
  const { target, features } = data;
  const rows = rowsWithWeight(data, offered);
  const weights = Float64Array.from(rows, (row) => target.weights?.[row] ?? 1);
  const meanWeight = weightedMean(weights);
  const observed = {
    values: gather(target.values, rows),
    weights: weights.map((weight) => weight / meanWeight),
    mean: meanTarget(target, rows),
  };
  const random = new Random(seed);
  const family = target.exposure
    ? poisson(observed, gather(target.exposure, rows), treeCount, random)
    : gaussian(observed, treeCount, random);
  const followed = new Uint32Array(rows.length + heldOut.length);
  followed.set(rows);
  followed.set(heldOut, rows.length);
  const chain = { axes: makeAxes(features.columns, target, rows, followed), family, random };
  const trees = Array.from({ length: treeCount }, () => new SampledTree(chain, followed.length));
  return { chain, trees, weights };
}

function sample(request: FitRequest<BartParams>, params: BartParams): Omit<FitResult, 'variant'> {
  const { data, heldOut = NO_ROWS, keepMember, shouldStop } = request;
  const { chain, trees, weights } = startChain(request, params.n_estimators);
  const { link, base } = chain.family;
  const draws = new Draws(weights);
  const noises: number[] = [];
  const sums = new Float64Array(heldOut.length);
  let interrupted = false;
  for (let sweep = 0; noises.length < params.draws && !interrupted; sweep++) {
    interrupted = trees.some((tree) => (tree.step(), shouldStop?.()));
    const noise = chain.family.drawNoise?.() ?? 0;
    if (sweep < params.burn_in && !interrupted) continue;
    noises.push(noise);
    for (const tree of trees) {
      draws.add(tree);
      const { values, leafOf } = tree;
      for (let at = 0; at < sums.length; at++) sums[at] += values[leafOf[weights.length + at]];
    }
  }
  const rounds = noises.length;
  const member = (): TreeMember => ({
    kind: 'trees',
    algorithm: 'bart',
    link,
    base: Float64Array.of(base),
    combine: 'mean',
    treesPerRound: trees.length,
    roundWeights: new Float64Array(rounds).fill(1),
    trees: draws.trees(),
    ...(chain.family.drawNoise && { roundNoise: new Float64Array(noises) }),
  });
  const rates = applyLink(
    link,
    sums.map((sum) => base + sum / rounds),
    1,
  );
  const predictions = timesExposure(data, heldOut, rates);
  return {
    predictions,
    member: keepMember ? member() : undefined,
    rounds,
    nodes: draws.nodeCount,
    interrupted,
  };
}

export const bartLearner: Learner<BartParams> = {
  name: 'bart',
  description: 'Bayesian additive regression trees: many small trees, sampled from their posterior.',
  tasks: ['regression'],
  params: bartParams,
  sharedParams: () => [],
  check({ n_estimators, draws }, { features }) {
    if (n_estimators * draws > MOST_STORED_TREES) {
      throw new InputError(
        `n_estimators × draws may be at most ${MOST_STORED_TREES}. Keep fewer draws.`,
        '/draws',
      );
    }
    if (n_estimators * features.rowCount > MOST_TREE_ROWS) {
      throw new InputError(
        `n_estimators × rows may be at most ${MOST_TREE_ROWS}. Use fewer trees, or boosting.`,
        '/n_estimators',
      );
    }
  },
  fit(request, report) {
    request.variants.forEach((params, variant) => report({ ...sample(request, params), variant }));
  },
};
