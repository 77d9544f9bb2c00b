import type { CandidateSplit, Side } from '../../model/candidate-split.js';
import { featureNames, featureType, levelName } from '../../model/feature-names.js';
import { makeFeatures } from '../../model/features.js';
import type { Model } from '../../model/model.js';
import { predictMember } from '../../model/predict-member.js';
import { goesLeft } from '../../model/route.js';
import { LEAF } from '../../model/trees.js';
import type { FeatureColumn, FeatureTable } from '../../table/features.js';
import { InputError, unknownName } from '../../table/input-error.js';
import { allRows } from '../../table/rows.js';
import { predictionWidth, type Target } from '../../table/target.js';
import type { Labelled } from '../reports/sample.js';
import type { Splits } from '../schemas/tree.js';
import { type Located, locateTree } from './locate.js';
import { classOfTree, nodeValue } from './view.js';

export interface SplitsRequest {
  readonly tree: number;
  readonly node: number;
  /** The node's own if absent. */
  readonly feature?: string;
  readonly criterion?: string;
  /** The learners' `candidateSplits`, which this folder may not import. */
  readonly findCandidates: (
    column: FeatureColumn,
    target: Target,
    rows: Uint32Array,
    criterion: string,
  ) => CandidateSplit[];
}

const MOST_ITEMS = 5000;
const MOST_CATEGORIES = 50;

/** Every question that a feature offers on the training rows that reach a node. */
export function splitsReport(model: Model, labelled: Labelled, request: SplitsRequest): Splits {
  const located = locateTree(model, request.tree, request.node);
  const { trees } = located.member;
  const node = located.root + request.node;
  const names = featureNames(model);
  const index = request.feature === undefined ? trees.feature[node] : names.indexOf(request.feature);
  if (index === LEAF && request.feature !== undefined)
    throw unknownName('feature', request.feature, names, '/feature');
  if (index === LEAF)
    throw new InputError(`Node ${request.node} is a leaf. Name a ?feature= to try.`, '/feature');
  const features = makeFeatures(model.features, labelled.inputs);
  const rows = rowsAt(located, request.node, features);
  const isBoosted = located.member.combine === 'sum' || located.member.treesPerRound > 1;
  const fitsResiduals = isBoosted && trees.width === 1;
  const target = fitsResiduals ? residualsBefore(located, features, labelled.target) : labelled.target;
  const criterion =
    (fitsResiduals ? undefined : request.criterion) ?? (target.classCount > 0 ? 'gini' : 'squared_error');
  const { values } = features.columns[index];
  const candidates = request.findCandidates(features.columns[index], target, rows, criterion);

  const goingLeft =
    trees.feature[node] === index
      ? rows.filter((row) => goesLeft(trees, node, values[row]) === 1)
      : undefined;
  const leftLevels = new Set(
    goingLeft && features.columns[index].levelCount > 0 ? Array.from(goingLeft, (row) => values[row]) : [],
  );
  const hasMissingLeft = goingLeft?.some((row) => Number.isNaN(values[row]));
  const isChosen = ({ left, right, leftCodes, missingLeft = false }: CandidateSplit): boolean => {
    if (!leftCodes) return left.samples === goingLeft?.length && missingLeft === hasMissingLeft;
    const isSame = left.samples === goingLeft?.length && leftCodes.every((code) => leftLevels.has(code));
    return (
      isSame || (right.samples === goingLeft?.length && leftCodes.every((code) => !leftLevels.has(code)))
    );
  };
  const least = candidates.reduce((best, { impurity }) => Math.min(best, impurity), Infinity);
  const best = candidates.findIndex(({ impurity }) => impurity === least);
  const step = Math.ceil(candidates.length / MOST_ITEMS);
  const describe = ({ samples, impurity, value }: Side): Splits['items'][number]['left'] => ({
    samples,
    impurity,
    value: value.length === 1 ? value[0] : value,
  });
  return {
    feature: names[index],
    featureType: featureType(model, index),
    criterion,
    node: {
      id: request.node,
      samples: rows.length,
      impurity: trees.impurity[node],
      value: nodeValue(trees, node),
    },
    candidates: candidates.length,
    items: candidates
      .filter((candidate, at) => at % step === 0 || at === best || isChosen(candidate))
      .map((candidate) => ({
        threshold: candidate.threshold,
        categories: candidate.leftCodes
          ?.slice(0, MOST_CATEGORIES)
          .map((code) => levelName(model, index, code)),
        missing: candidate.missingLeft === undefined ? undefined : candidate.missingLeft ? 'left' : 'right',
        impurity: candidate.impurity,
        chosen: isChosen(candidate),
        left: describe(candidate.left),
        right: describe(candidate.right),
      })),
  };
}

function rowsAt(
  { member: { trees }, root }: Located,
  id: number,
  { rowCount, columns }: FeatureTable,
): Uint32Array {
  return allRows(rowCount).filter((row) => {
    let node = root;
    // A parent comes before its children, so a row that has passed the node cannot reach it.
    while (node < root + id && trees.feature[node] !== LEAF) {
      node = root + trees.left[node] + 1 - goesLeft(trees, node, columns[trees.feature[node]].values[row]);
    }
    return node === root + id;
  });
}

/** What the rounds before a boosted tree left unexplained. */
function residualsBefore({ member, tree }: Located, features: FeatureTable, target: Target): Target {
  const rounds = member.combine === 'sum' ? Math.floor(tree / member.treesPerRound) : 0;
  const predictions = predictMember(member, features, rounds);
  const k = classOfTree(member, tree);
  const width = predictionWidth(target);
  const values = target.values.map((actual, row) =>
    k === undefined ? actual - predictions[row] : +(actual === k) - predictions[row * width + k],
  );
  return { values, classCount: 0, weights: target.weights };
}
