import type { ProblemShape, TrainingData } from '../../learn/learner.js';
import { learnerNamed } from '../../learn/learners.js';
import type { ParamValue } from '../../learn/params.js';
import { InputError } from '../../table/input-error.js';
import { gridPoint, gridSize, listedValues } from '../search/grid.js';
import type { Candidate, Domain, Space } from '../search/strategy.js';
import { settingsOf } from '../settings.js';
import { type AskedSpace, PATH } from './spaces.js';
import type { ModelRequest } from './tuning.js';

const MOST_CORNERS = 64;

/** Stands in for a space of any size: each mix of its words, with all numbers least and all greatest. */
export function corners({ algorithm, domains }: Space): Candidate[] {
  return [0, -1].flatMap((end) => {
    const reduced = Object.entries(domains).map(([name, domain]): [string, Domain] => {
      const values = listedValues(domain);
      const numbers = values.filter((value) => typeof value === 'number').sort((a, b) => a - b);
      return [
        name,
        { values: values.filter((value) => typeof value !== 'number' || value === numbers.at(end)) },
      ];
    });
    const space = { algorithm, domains: Object.fromEntries(reduced) };
    const length = Math.min(gridSize([space]), MOST_CORNERS);
    return Array.from({ length }, (_, index) => ({ algorithm, params: gridPoint(space, index) }));
  });
}

/** Refuses an algorithm or a combination of values that means nothing on this data. */
export function checkSpace(space: Space, index: number, data: TrainingData, shape: ProblemShape): void {
  const learner = learnerNamed(space.algorithm);
  if (!learner.tasks.includes(shape.task)) {
    throw new InputError(
      `${learner.name} is for ${learner.tasks.join(' and ')} only, but this job is ${shape.task}. Use another algorithm.`,
      `/models/${index}/algorithm`,
    );
  }
  try {
    for (const candidate of corners(space)) learner.check?.(settingsOf(candidate, shape), data);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message, `/models/${index}${error.pointer ? `/params${error.pointer}` : ''}`);
  }
}

function written(domain: Domain): unknown {
  if ('min' in domain) return { min: domain.min, max: domain.max, log: domain.log };
  return domain.values.length === 1 ? domain.values[0] : domain.values;
}

/** A space as a request would ask for it. With a shape, each default that all its trials have is filled in. */
export function asModelRequest(space: AskedSpace, shape?: ProblemShape): ModelRequest {
  const settings = shape ? corners(space).map((candidate) => settingsOf(candidate, shape)) : [{}];
  const isCommon = ([name, value]: [string, ParamValue]): boolean =>
    settings.every((other) => other[name] === value);
  const params = Object.fromEntries<unknown>([
    ...Object.entries<ParamValue>(settings[0]).filter(isCommon),
    ...Object.entries(space.domains).map(([name, domain]) => [name, written(domain)] as const),
    ...(space.alongPath ? [['ccp_alpha', PATH] as const] : []),
  ]);
  return { algorithm: space.algorithm, params };
}
