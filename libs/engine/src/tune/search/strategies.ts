import { InputError } from '../../table/input-error.js';
import type { StrategyName } from '../request/tuning.js';
import { gridStrategy } from './grid.js';
import type { SearchSetup, Strategy } from './strategy.js';

const STRATEGIES: Partial<Record<StrategyName, (setup: SearchSetup) => Strategy>> = {
  grid: gridStrategy,
};

export function strategyFor(setup: SearchSetup): Strategy {
  const create = STRATEGIES[setup.strategy];
  if (!create) throw new InputError(`The strategy ${setup.strategy} is not available.`, '/search/strategy');
  return create(setup);
}
