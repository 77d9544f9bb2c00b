import { featureNames } from '../feature-names.js';
import type { Member, TreeMember } from '../member.js';
import type { Model } from '../model.js';
import { leftCodes } from '../route.js';
import { LEAF, SplitKind, treeCount } from '../trees.js';
import type { Trees } from '../trees.js';
import { FORMAT_NAME, FORMAT_VERSION } from './json-schema.js';

const CHUNK_LENGTH = 2 ** 16;

/** The document in chunks, since a large forest is past V8's longest string. Each node has a line. */
export function* modelJson(model: Model): Generator<string> {
  let chunk = '';
  for (const piece of pieces(model)) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

function compact(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    item instanceof Float64Array ? Array.from(item) : item,
  );
}

/** An object's fields, without its braces. */
const fields = (value: object): string => compact(value).slice(1, -1);
const lines = (items: readonly unknown[]): string =>
  `[${items.map((item) => `\n    ${compact(item)}`).join(',')}\n  ]`;

function* pieces(model: Model): Generator<string> {
  const { task, target, classes, positiveClass, threshold, exposure, calibration, interval } = model;
  const names = featureNames(model);
  yield `{\n  ${fields({ format: FORMAT_NAME, version: FORMAT_VERSION })},`;
  yield `\n  ${fields({ task, target, classes, positiveClass, threshold, exposure, calibration })},`;
  yield `\n  "inputs":${lines(model.inputs)},`;
  yield `\n  "features":${lines(model.features.map((feature, index) => ({ name: names[index], ...feature })))},`;
  yield '\n  "members":[';
  for (const [index, { weight, member }] of model.members.entries()) {
    yield `${index > 0 ? ',' : ''}\n    {"weight":${weight},"member":`;
    yield* memberPieces(member);
    yield '}';
  }
  yield '\n  ]';
  if (interval) {
    const { spread, ...rest } = interval;
    yield `,\n  "interval":{${fields(rest)},\n    "spread":`;
    yield* memberPieces(spread);
    yield '}';
  }
  yield '\n}\n';
}

function* memberPieces(member: Member): Generator<string> {
  const { kind, algorithm, link, base } = member;
  yield `{${fields({ kind, algorithm, link, base })},`;
  if (member.kind === 'linear') yield `"terms":${lines(member.terms)}}`;
  else yield* treePieces(member);
}

function* treePieces(member: TreeMember): Generator<string> {
  const { combine, treesPerRound, roundErrors, roundNoise, trees } = member;
  const roundWeights = member.roundWeights.every((weight) => weight === 1) ? undefined : member.roundWeights;
  yield `${fields({ combine, treesPerRound, roundWeights, roundErrors, roundNoise })},"trees":[`;
  for (let tree = 0; tree < treeCount(trees); tree++) {
    const root = trees.starts[tree];
    yield `${tree > 0 ? ',' : ''}\n      [`;
    for (let node = root; node < trees.starts[tree + 1]; node++) {
      yield `${node > root ? ',' : ''}\n        {"id":${node - root},${question(trees, node)}${answer(trees, node)}}`;
    }
    yield '\n      ]';
  }
  yield '\n    ]}';
}

function question(trees: Trees, node: number): string {
  const { feature, kind, threshold, left } = trees;
  if (feature[node] === LEAF) return '';
  const test =
    kind[node] === SplitKind.Category
      ? `"categories":[${leftCodes(trees, node).join()}]`
      : `"threshold":${threshold[node]},"missing":"${kind[node] === SplitKind.NumberMissingLeft ? 'left' : 'right'}"`;
  return `"feature":${feature[node]},${test},"left":${left[node]},"right":${left[node] + 1},`;
}

function answer({ width, value, samples, weight, impurity }: Trees, node: number): string {
  const values = width === 1 ? value[node] : `[${value.subarray(node * width, (node + 1) * width).join()}]`;
  return `"value":${values},"samples":${samples[node]},"weight":${weight[node]},"impurity":${impurity[node]}`;
}
