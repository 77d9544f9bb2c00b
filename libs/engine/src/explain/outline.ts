import { roundCount } from '../model/member.js';
import type { Model } from '../model/model.js';
import { treeCount } from '../model/trees.js';
import { intervalMethod } from './intervals.js';
import type { Outline } from './schemas/outline.js';

const MOST_LEVELS_LISTED = 200;

export function nodeCount({ members }: Model): number {
  return members.reduce(
    (sum, { member }) => sum + (member.kind === 'trees' ? member.trees.feature.length : 0),
    0,
  );
}

export function outlineModel(model: Model): Outline {
  const { task, target, classes, positiveClass = 1, threshold, exposure, inputs } = model;
  const members = model.members.map(({ weight, member }) => ({
    algorithm: member.algorithm,
    weight,
    trees: member.kind === 'trees' ? treeCount(member.trees) : 0,
    rounds: roundCount(member),
  }));
  return {
    task,
    target,
    classes: [...classes],
    positiveClass: classes.length === 2 ? classes[positiveClass] : undefined,
    threshold,
    exposure: exposure === undefined ? undefined : inputs[exposure].name,
    inputs: inputs.map(({ name, type, levels, range }) => ({
      name,
      type,
      levels: levels?.slice(0, MOST_LEVELS_LISTED),
      levelCount: levels?.length,
      range: range && [...range],
    })),
    members,
    treeCount: members.reduce((sum, { trees }) => sum + trees, 0),
    nodeCount: nodeCount(model),
    calibrated: model.calibration !== undefined,
    intervals: intervalMethod(model),
  };
}
