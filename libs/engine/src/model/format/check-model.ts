import type { LinearMember, Link, Member, TreeMember } from '../member.js';
import type { Feature, Model } from '../model.js';
import { leftCodes } from '../route.js';
import { LEAF, SplitKind, treeCount } from '../trees.js';
import { damaged, ensure } from './damage.js';

/** For each feature, how many categories it has; undefined for a number. */
type Levels = readonly (number | undefined)[];

const outOfRange = (what: string, index: number, count: number): string =>
  `${what} ${index} is out of range, since there are ${count}`;

/** Refuses a model whose parts do not fit together. */
export function checkModel(model: Model): void {
  checkColumns(model);
  const levels: (number | undefined)[] = [];
  model.features.forEach((feature, index) =>
    levels.push(checkFeature(model, feature, levels, `/features/${index}`)),
  );
  const { classes, members, calibration, interval } = model;
  members.forEach(({ member }, index) =>
    checkMember(member, classes.length, levels, `/members/${index}/member`),
  );
  const total = members.reduce((sum, { weight }) => sum + weight, 0);
  ensure(Math.abs(total - 1) < 1e-6, '/members', `the weights add up to ${total}, not 1`);
  if (calibration) {
    const fits = classes.length > 0 && calibration.intercepts.length === classes.length;
    ensure(fits, '/calibration', 'it needs classes, and an intercept for each');
  }
  if (!interval) return;
  ensure(classes.length === 0, '/interval', 'only a model of numbers has intervals');
  for (const feature of interval.features)
    ensure(feature < levels.length, '/interval/features', outOfRange('feature', feature, levels.length));
  checkMember(
    interval.spread,
    0,
    [undefined, ...interval.features.map((feature) => levels[feature])],
    '/interval/spread',
  );
}

function checkColumns({ task, classes, inputs, exposure, threshold, positiveClass }: Model): void {
  const isDistinct = (names: readonly string[]): boolean => new Set(names).size === names.length;
  const classesFit = task === 'regression' ? classes.length === 0 : classes.length >= 2;
  ensure(
    classesFit && isDistinct(classes.map(String)),
    '/classes',
    'classification needs two or more different classes, and regression none',
  );
  ensure(
    classes.length === 2 || (threshold ?? positiveClass) === undefined,
    '/threshold',
    'a threshold or positive class needs two classes',
  );
  ensure(isDistinct(inputs.map(({ name }) => name)), '/inputs', 'two inputs have the same name');
  inputs.forEach(({ type, levels }, index) => {
    const needsLevels = type === 'category' || type === 'text';
    ensure(
      needsLevels === (levels !== undefined) && isDistinct(levels ?? []),
      `/inputs/${index}/levels`,
      'a category needs levels that all differ, and a number has none',
    );
  });
  const exposureFits =
    exposure === undefined || (task === 'regression' && inputs.at(exposure)?.type === 'number');
  ensure(exposureFits, '/exposure', 'it must be the index of a number input, in a model of numbers');
}

function checkFeature(
  { inputs }: Model,
  feature: Feature,
  earlier: Levels,
  place: string,
): number | undefined {
  if (feature.kind === 'input') {
    ensure(feature.input < inputs.length, place, outOfRange('input', feature.input, inputs.length));
    return inputs[feature.input].levels?.length;
  }
  for (const of of feature.of)
    ensure(of < earlier.length, place, `feature ${of} is out of range, since only earlier ones can be used`);
  const operands = feature.of.length;
  if (feature.kind === 'projection')
    ensure(feature.coefficients.length === operands, place, 'it needs a coefficient for each operand');
  if (feature.kind === 'lookup')
    ensure(
      feature.values.length === earlier[feature.of[0]],
      place,
      'it needs a category, and a value for each level',
    );
  if (feature.kind !== 'cross') return undefined;
  ensure(feature.keys.length % operands === 0, place, `each key needs ${operands} numbers`);
  return feature.keys.length / operands;
}

function checkMember(member: Member, classCount: number, levels: Levels, place: string): void {
  const scoresByLink: Record<Link, number> = {
    identity: Math.max(classCount, 1),
    log: classCount === 0 ? 1 : 0,
    logit: classCount === 2 ? 1 : 0,
    softmax: classCount,
  };
  const scores = scoresByLink[member.link];
  ensure(scores > 0, `${place}/link`, `${member.link} does not fit a model with ${classCount} classes`);
  ensure(member.base.length === scores, `${place}/base`, `it needs ${scores} numbers`);
  if (member.kind === 'linear') return checkTerms(member, levels, place);
  checkRounds(member, place);
  checkSplits(member, levels, place);
}

function checkTerms({ terms, base }: LinearMember, levels: Levels, place: string): void {
  terms.forEach(({ feature, coefficients, missing }, index) => {
    const at = `${place}/terms/${index}`;
    ensure(feature < levels.length, at, outOfRange('feature', feature, levels.length));
    const needed = (levels[feature] || 1) * base.length;
    ensure(
      coefficients.length === needed && missing.length === base.length,
      at,
      `it needs ${needed} coefficients, and ${base.length} for missing`,
    );
  });
}

function checkRounds(
  { trees, treesPerRound, base, roundWeights, roundErrors, roundNoise }: TreeMember,
  place: string,
): void {
  const count = treeCount(trees);
  const widthFits = trees.width === base.length || (trees.width === 1 && treesPerRound % base.length === 0);
  ensure(
    widthFits,
    `${place}/trees`,
    `a node needs ${base.length} values, or a round a tree for each raw score`,
  );
  for (const list of [roundWeights, roundErrors, roundNoise]) {
    ensure(
      !list || list.length * treesPerRound === count,
      place,
      `${count} trees do not make ${list?.length} rounds of ${treesPerRound}`,
    );
  }
}

function checkSplits({ trees }: TreeMember, levels: Levels, place: string): void {
  const faultOf = (node: number, feature: number): string | undefined => {
    if (feature >= levels.length) return outOfRange('feature', feature, levels.length);
    const count = levels[feature];
    if (trees.kind[node] !== SplitKind.Category)
      return count ? `feature ${feature} is a category, and needs "categories"` : undefined;
    if (count === undefined) return `feature ${feature} is a number, and needs a "threshold"`;
    const last = leftCodes(trees, node).at(-1) ?? -1;
    return last >= count ? outOfRange('category', last, count) : undefined;
  };
  for (let tree = 0; tree < treeCount(trees); tree++) {
    for (let node = trees.starts[tree]; node < trees.starts[tree + 1]; node++) {
      const fault = trees.feature[node] === LEAF ? undefined : faultOf(node, trees.feature[node]);
      if (fault) throw damaged(`${place}/trees/${tree}/${node - trees.starts[tree]}`, fault);
    }
  }
}
