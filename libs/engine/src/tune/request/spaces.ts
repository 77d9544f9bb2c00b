import type { Learner } from '../../learn/learner.js';
import { learners } from '../../learn/learners.js';
import type { Finding } from '../../table/finding.js';
import { InputError, unknownName } from '../../table/input-error.js';
import { listedValues } from '../search/grid.js';
import type { Domain, Space } from '../search/strategy.js';
import { type Param, readDomain } from './domains.js';
import { MAX_TRIALS } from './limits.js';
import type { ModelRequest, StrategyName } from './tuning.js';

export const PATH = 'path';

const ALIASES = new Map([['max_iter', 'n_estimators']]);
/** scikit-learn's parameters that have no use here, and why. */
const DROPPED = new Map([
  ['random_state', "the job's seed serves every trial"],
  ['n_jobs', 'workers use all of their cores'],
  ['verbose', "the job's events tell its progress"],
  ['max_iter', 'the fit runs until it converges'],
]);
const AMOUNTS = ['max_features', 'max_samples'];

export interface AskedSpace extends Space {
  /** Whether `ccp_alpha` is to take every step of the pruning path, which only the data can tell. */
  readonly alongPath: boolean;
}

export function paramPointer(model: number, name: string): string {
  return `/models/${model}/params/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** A model's parameters under our names. */
function ownParams(
  learner: Learner,
  { params = {} }: ModelRequest,
  index: number,
  findings: Finding[],
): [Param, unknown][] {
  const has = (name: string): boolean => Object.hasOwn(learner.params, name);
  return Object.entries(params).flatMap(([spelling, given]): [Param, unknown][] => {
    const pointer = paramPointer(index, spelling);
    const name = ALIASES.get(spelling) ?? spelling;
    if (name !== spelling && has(name) && Object.hasOwn(params, name)) {
      throw new InputError(`${spelling} is another name for ${name}. Give only one of them.`, pointer);
    }
    if (has(name)) return [[{ name, spec: learner.params[name], pointer }, given]];
    const reason = DROPPED.get(spelling);
    if (!reason)
      throw unknownName(`${learner.name} parameter`, spelling, Object.keys(learner.params), pointer);
    findings.push({ code: 'parameter_dropped', message: `${spelling} was dropped: ${reason}.` });
    return [];
  });
}

/** A grid takes every whole number of a range, and no other range. */
function enumerated({ name, pointer }: Param, domain: Domain, wayOut: string): Domain {
  if ('values' in domain) return domain;
  const length = domain.max - domain.min + 1;
  if (!domain.integer || domain.log || length > MAX_TRIALS) {
    throw new InputError(`This range of ${name} cannot be tried in full. List its values${wayOut}.`, pointer);
  }
  return { values: Array.from({ length }, (_, step) => domain.min + step) };
}

export function readSpace(
  model: ModelRequest,
  index: number,
  strategy: StrategyName,
  findings: Finding[],
): AskedSpace {
  const { algorithm } = model;
  const learner = learners.get(algorithm);
  if (!learner) throw unknownName('algorithm', algorithm, [...learners.keys()], `/models/${index}/algorithm`);
  const params = ownParams(learner, model, index, findings);
  const path = params.find(([{ name }, given]) => name === 'ccp_alpha' && [given].flat().includes(PATH));
  if (path && (algorithm !== 'tree' || [path[1]].flat().length > 1)) {
    throw new InputError('ccp_alpha "path" stands alone, and only for the algorithm tree.', path[0].pointer);
  }
  const domains: Record<string, Domain> = {};
  for (const [param, given] of params.filter((entry) => entry !== path)) {
    let domain = readDomain(param, given);
    if (path) domain = enumerated(param, domain, ', since each has a pruning path of its own');
    if (strategy === 'grid')
      domain = enumerated(param, domain, ', or set search.strategy to random or bayes');
    if (AMOUNTS.includes(param.name) && listedValues(domain).includes(1)) {
      findings.push({
        code: 'one_means_all',
        message: `${param.name} 1 is read as all. For one, give {"count": 1}.`,
      });
    }
    domains[param.name] = domain;
  }
  return { algorithm, domains, alongPath: path !== undefined };
}

/** The parameters that take more than one value. */
export function tunedParams(spaces: readonly AskedSpace[]): string[] {
  const varying = ({ domains, alongPath }: AskedSpace): string[] => [
    ...Object.keys(domains).filter((name) => listedValues(domains[name]).length > 1),
    ...(alongPath ? ['ccp_alpha'] : []),
  ];
  return [...new Set(spaces.flatMap(varying))];
}
