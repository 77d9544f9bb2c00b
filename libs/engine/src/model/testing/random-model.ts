import type { FeatureTable } from '../../table/features.js';
import { Random } from '../../table/random.js';
import { makeFeatures } from '../features.js';
import type { Link, Member } from '../member.js';
import type { Feature, Input, Model } from '../model.js';
import { randomTrees } from './random-trees.js';

const ROWS = 60;
const DATE_PARTS = ['year', 'month', 'day', 'dayOfYear', 'weekday', 'hour'] as const;
const CLASSES = [[], ['no', 'yes'], [], [-1, 2, 10], [0.5, 1.5], ['a', 'b', 'c', 'd']];

const normals = (random: Random, length: number) => Float64Array.from({ length }, () => random.normal());

/**
 * A model with every kind of feature and member, and rows that lie at and beside its thresholds. Six
 * seeds in a row cover regression, exposure, a threshold, and two, three and four classes.
 */
export function randomModel(seed: number, levelCount = 40): { model: Model; inputs: FeatureTable } {
  const random = new Random(seed);
  const classes = CLASSES[seed % CLASSES.length];
  const { described, inputs } = randomInputs(random, levelCount);
  const features = everyFeature(random, inputs);
  const table = makeFeatures(features, inputs);
  const links: Link[] =
    classes.length === 0 ? ['identity', 'log'] : ['identity', classes.length === 2 ? 'logit' : 'softmax'];
  const members = [
    ...links.map((link) => treeMember(random, table, link, classes.length)),
    linearMember(random, table, classes.length > 0 ? links[1] : links[seed % 4 < 2 ? 0 : 1], classes.length),
  ];
  const model: Model = {
    task: classes.length > 0 ? 'classification' : 'regression',
    target: 'outcome',
    classes,
    inputs: described,
    features,
    members: members.map((member, index) => ({ weight: [0.5, 0.3, 0.2][index], member })),
    ...(seed % CLASSES.length === 2 && { exposure: 5 }),
    ...(seed % CLASSES.length === 1 && {
      positiveClass: random.below(2),
      threshold: 0.3 + random.uniform() / 3,
    }),
    ...(classes.length > 0 &&
      random.below(2) === 0 && { calibration: { slope: 1.3, intercepts: normals(random, classes.length) } }),
  };
  return { model, inputs };
}

function randomInputs(random: Random, levelCount: number): { described: Input[]; inputs: FeatureTable } {
  const levels = Array.from({ length: levelCount }, (_, code) => `city ${code}`).sort();
  const described: Input[] = [
    { name: 'height', type: 'number' },
    { name: 'count', type: 'number' },
    { name: 'when', type: 'datetime' },
    { name: 'colour', type: 'category', levels: ['blue', 'green', 'red'] },
    { name: 'city', type: 'category', levels },
    { name: 'years', type: 'number' },
  ];
  const orMissing = (draw: () => number) => () => (random.uniform() < 0.1 ? NaN : draw());
  const draws = [
    orMissing(() => random.normal()),
    orMissing(() => random.below(4)),
    orMissing(() => Math.round(2e9 * random.normal())),
    orMissing(() => random.below(3)),
    orMissing(() => random.below(levelCount)),
    () => 0.1 + random.uniform(),
  ];
  const columns = draws.map((draw, index) => ({
    values: Float64Array.from({ length: ROWS }, draw),
    levelCount: described[index].levels?.length ?? 0,
  }));
  return { described, inputs: { rowCount: ROWS, columns } };
}

function everyFeature(random: Random, { columns }: FeatureTable): Feature[] {
  const cross = (of: number[]): Feature => {
    const seen = Array.from({ length: ROWS / 2 }, (_, row) => of.map((input) => columns[input].values[row]));
    const complete = seen.filter((key) => !key.some(Number.isNaN));
    const keys = [...new Map(complete.map((key) => [key.join(), key])).values()];
    return { kind: 'cross', of, keys: Float64Array.from(keys.flat()) };
  };
  return [
    ...[0, 1, 2, 3, 4].map((input): Feature => ({ kind: 'input', input })),
    { kind: 'lookup', of: [4], values: normals(random, columns[4].levelCount), missing: 0.25 },
    cross([3, 4]),
    cross([1, 3, 4]),
    ...(['ratio', 'difference', 'product', 'sum'] as const).map((kind): Feature => ({ kind, of: [0, 1] })),
    { kind: 'projection', of: [0, 1, 5, 8], coefficients: normals(random, 4) },
    { kind: 'floor', of: [0], step: 0.3 },
    { kind: 'clip', of: [0], low: -0.5, high: 1, missing: 2 },
    ...DATE_PARTS.map((part): Feature => ({ kind: 'datePart', of: [2], part })),
  ];
}

function scoreCount(link: Link, classCount: number): number {
  return link === 'logit' ? 1 : Math.max(classCount, 1);
}

function treeMember(random: Random, features: FeatureTable, link: Link, classCount: number): Member {
  const scores = scoreCount(link, classCount);
  const forest = link === 'identity';
  const [width, treesPerRound] = forest ? [scores, 1] : [1, scores];
  const rounds = 4 + random.below(6);
  const value = (): number[] => {
    if (width === 1) return [random.normal() / 2];
    const counts = Array.from({ length: width }, () => random.below(3));
    counts[random.below(width)]++;
    return counts.map((count) => count / counts.reduce((sum, each) => sum + each));
  };
  return {
    kind: 'trees',
    algorithm: forest ? 'forest' : 'boosting',
    link,
    base: forest ? new Float64Array(scores) : normals(random, scores),
    combine: forest ? 'mean' : 'sum',
    treesPerRound,
    roundWeights: Float64Array.from({ length: rounds }, () => (forest ? 0.5 + random.uniform() : 1)),
    trees: randomTrees(random, features, { count: rounds * treesPerRound, width, depth: 4, value }),
  };
}

function linearMember(random: Random, features: FeatureTable, link: Link, classCount: number): Member {
  const scores = scoreCount(link, classCount);
  const terms = features.columns.map(({ values, levelCount }, feature) => {
    const scale = levelCount > 0 ? 3 : 3 * Math.max(1, ...values.filter(Number.isFinite).map(Math.abs));
    return {
      feature,
      coefficients: normals(random, scores * Math.max(levelCount, 1)).map((value) => value / scale),
      center: levelCount > 0 ? 0 : random.normal(),
      missing: normals(random, scores).map((value) => value / 3),
    };
  });
  return { kind: 'linear', algorithm: 'linear', link, base: normals(random, scores), terms };
}
