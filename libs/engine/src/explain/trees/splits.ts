import type { NodeSplits, Side, SplitSearch } from '../../model/candidate-split.js';
import { featureType, levelName } from '../../model/feature-names.js';
import type { TreeMember } from '../../model/member.js';
import type { Model } from '../../model/model.js';
import { predictMember } from '../../model/predict-member.js';
import { goesLeft } from '../../model/route.js';
import { askedFeatures, LEAF } from '../../model/trees.js';
import type { FeatureTable } from '../../table/features.js';
import { InputError } from '../../table/input-error.js';
import { predictionWidth, type Target } from '../../table/target.js';
import { type Labelled, selectTarget } from '../reports/sample.js';
import type { Splits } from '../schemas/tree.js';
import { type Located, locateTree } from './locate.js';
import { MemberNames } from './member-names.js';
import { rowsAt, someFeatures } from './node-rows.js';
import { classOfTree } from './view.js';

export interface SplitsRequest {
  readonly tree: number;
  readonly node: number;
  /** The node's own if absent. */
  readonly feature?: string;
  readonly criterion?: string;
  /** The learners' `nodeSplits`, which this folder may not import. */
  readonly findSplits: (search: SplitSearch) => NodeSplits;
}

const MOST_CATEGORIES = 50;

/** Every question that a feature offers on the training rows that reach a node. */
export function splitsReport(
  model: Model,
  { inputs, target: all }: Labelled,
  request: SplitsRequest,
): Splits {
  const located = locateTree(model, request.tree, request.node);
  const { member } = located;
  const { trees } = member;
  const node = located.root + request.node;
  const names = new MemberNames(model, trees);
  const index = request.feature === undefined ? trees.feature[node] : names.find(request.feature);
  if (index === LEAF)
    throw new InputError(`Node ${request.node} is a leaf. Name a ?feature= to try.`, '/feature');
  const rows = rowsAt(model, inputs, located, request.node);
  const featuresOf = (wanted: Iterable<number>): FeatureTable => someFeatures(model, inputs, rows, wanted);
  const fitsResiduals = (member.combine === 'sum' || member.treesPerRound > 1) && trees.width === 1;
  const actual = selectTarget(all, rows);
  const target = fitsResiduals ? residualsBefore(located, featuresOf, actual) : actual;
  const criterion =
    (fitsResiduals ? undefined : request.criterion) ?? (target.classCount > 0 ? 'gini' : 'squared_error');
  const found = request.findSplits({
    column: featuresOf([index]).columns[index],
    target,
    criterion,
    goesLeft: trees.feature[node] === index ? (value) => goesLeft(trees, node, value) === 1 : undefined,
  });
  return {
    feature: names.of(index),
    featureType: featureType(model, index),
    criterion,
    node: { id: request.node, ...describe(found.node) },
    candidates: found.count,
    items: found.listed.map(({ threshold, leftCodes, missingLeft, impurity, chosen, left, right }) => ({
      threshold,
      categories: leftCodes?.slice(0, MOST_CATEGORIES).map((code) => levelName(model, index, code)),
      missing: missingLeft === undefined ? undefined : missingLeft ? 'left' : 'right',
      impurity,
      chosen,
      left: describe(left),
      right: describe(right),
    })),
  };
}

function describe({ samples, impurity, value }: Side): Splits['items'][number]['left'] {
  return { samples, impurity, value: value.length === 1 ? value[0] : value };
}

/** What the rounds before a boosted tree left unexplained. */
function residualsBefore(
  { member, tree }: Located,
  featuresOf: (wanted: Iterable<number>) => FeatureTable,
  target: Target,
): Target {
  const earlier = firstRounds(member, member.combine === 'sum' ? Math.floor(tree / member.treesPerRound) : 0);
  const predictions = predictMember(earlier, featuresOf(askedFeatures(earlier.trees)));
  const k = classOfTree(member, tree);
  const width = predictionWidth(target);
  const values = target.values.map((actual, row) =>
    k === undefined ? actual - predictions[row] : +(actual === k) - predictions[row * width + k],
  );
  return { values, classCount: 0, weights: target.weights };
}

/** Unlike a prediction that stops early, it needs none of the later rounds' features. */
function firstRounds(member: TreeMember, rounds: number): TreeMember {
  const starts = member.trees.starts.subarray(0, rounds * member.treesPerRound + 1);
  const feature = member.trees.feature.subarray(0, starts.at(-1));
  return {
    ...member,
    roundWeights: member.roundWeights.subarray(0, rounds),
    trees: { ...member.trees, starts, feature },
  };
}
