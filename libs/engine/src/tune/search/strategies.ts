import { autoStrategy } from '../auto/auto.js';
import type { StrategyName } from '../request/tuning.js';
import { bayesStrategy } from './bayes.js';
import { gridStrategy } from './grid.js';
import { halvingStrategy } from './halving.js';
import { randomStrategy } from './random.js';
import type { SearchSetup, Strategy } from './strategy.js';

const STRATEGIES: Record<StrategyName, (setup: SearchSetup) => Strategy> = {
  grid: gridStrategy,
  random: randomStrategy,
  halving: halvingStrategy,
  bayes: bayesStrategy,
  auto: (setup) => (setup.spaces.length > 0 ? bayesStrategy(setup) : autoStrategy(setup)),
};

export function strategyFor(setup: SearchSetup): Strategy {
  return STRATEGIES[setup.strategy](setup);
}
