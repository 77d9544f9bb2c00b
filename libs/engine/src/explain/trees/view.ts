import { featureType, levelName } from '../../model/feature-names.js';
import { firstScoreOf } from '../../model/member.js';
import type { TreeMember } from '../../model/member.js';
import type { Model } from '../../model/model.js';
import { leftCodes } from '../../model/route.js';
import { ANY_NUMBER, LEAF, SplitKind } from '../../model/trees.js';
import type { Trees } from '../../model/trees.js';
import { weakestLinks } from '../../model/weakest-links.js';
import { InputError } from '../../table/input-error.js';
import { spell } from '../cells.js';
import { totalTrees } from '../reports/sample.js';
import type { TreeNode, TreeView } from '../schemas/tree.js';
import { locateTree } from './locate.js';
import { MemberNames } from './member-names.js';
import { ShortThresholds } from './short-thresholds.js';

export interface TreeWindow {
  readonly tree: number;
  /** The node to start from. */
  readonly root?: number;
  /** How many levels below it to list. */
  readonly depth?: number;
  readonly criterion?: string;
}

const MOST_NODES = 200_000;
const LEVELS_IN_A_QUESTION = 8;

function nodeValue({ width, value }: Trees, node: number): number | number[] {
  return width === 1 ? value[node] : Array.from(value.subarray(node * width, (node + 1) * width));
}

/** One tree in the user's own column and category names. */
export function viewTree(
  model: Model,
  { tree: number, root: top = 0, depth: levels = Infinity, criterion }: TreeWindow,
): TreeView {
  const { member, tree, root, size } = locateTree(model, number, top);
  const { trees, algorithm } = member;
  const wording = { names: new MemberNames(model, trees), thresholds: new ShortThresholds(model, trees) };
  const pruneAlphas = algorithm === 'tree' ? weakestLinks(trees, tree).pruneAlphas : undefined;
  const depths = new Int32Array(size);
  for (let id = 0; id < size; id++) {
    if (trees.feature[root + id] !== LEAF)
      depths.fill(depths[id] + 1, trees.left[root + id], trees.left[root + id] + 2);
  }
  const listed = [top];
  const nodes: TreeNode[] = [];
  for (const id of listed) {
    if (listed.length > MOST_NODES)
      throw new InputError(`This tree has ${size} nodes. Ask for a part with ?depth= and ?root=.`, '/depth');
    const node = root + id;
    const rows = {
      samples: trees.samples[node],
      weight: trees.weight[node],
      impurity: trees.impurity[node],
      value: nodeValue(trees, node),
    };
    if (trees.feature[node] === LEAF) {
      nodes.push({ id, depth: depths[id], ...rows });
      continue;
    }
    const left = trees.left[node];
    nodes.push({
      id,
      depth: depths[id],
      ...rows,
      ...describeSplit(model, wording, trees, node),
      left,
      right: left + 1,
      pruneAlpha: pruneAlphas?.[id],
    });
    if (depths[id] - depths[top] < levels) listed.push(left, left + 1);
  }
  const { task, target, classes } = model;
  const about = {
    tree: number,
    treeCount: totalTrees(model),
    nodeCount: size,
    algorithm,
    task,
    target,
    criterion,
  };
  return {
    ...about,
    classes: [...classes],
    class: classes.at(classOfTree(member, tree) ?? classes.length),
    nodes,
  };
}

/** The class whose raw score a boosted tree adds to. */
export function classOfTree(member: TreeMember, tree: number): number | undefined {
  if (member.link === 'logit') return 1;
  return member.trees.width < member.base.length ? firstScoreOf(member, tree) : undefined;
}

function describeSplit(
  model: Model,
  { names, thresholds }: { names: MemberNames; thresholds: ShortThresholds },
  trees: Trees,
  node: number,
): Partial<TreeNode> {
  const index = trees.feature[node];
  const [feature, type] = [names.of(index), featureType(model, index)];
  if (trees.kind[node] === SplitKind.Category) {
    const categories = Array.from(leftCodes(trees, node), (code) => levelName(model, index, code));
    const rest =
      categories.length > LEVELS_IN_A_QUESTION
        ? `, and ${categories.length - LEVELS_IN_A_QUESTION} more`
        : '';
    const question =
      categories.length === 1
        ? `${feature} is ${categories[0]}`
        : `${feature} in {${categories.slice(0, LEVELS_IN_A_QUESTION).join(', ')}${rest}}`;
    return { feature, featureType: type, question, categories, missing: 'right' };
  }
  const threshold = trees.threshold[node];
  const limit = type === 'datetime' ? spell(type, threshold) : thresholds.at(node);
  const question = threshold === ANY_NUMBER ? `${feature} is known` : `${feature} <= ${limit}`;
  return {
    feature,
    featureType: type,
    question,
    threshold,
    missing: trees.kind[node] === SplitKind.NumberMissingLeft ? 'left' : 'right',
  };
}
