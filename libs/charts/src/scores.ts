import { spoken } from './format.js';

export interface Scoring {
  readonly metric: string;
  readonly higherIsBetter: boolean;
}

export function scoreLabel({ metric, higherIsBetter }: Scoring): string {
  return `${spoken(metric)} (${higherIsBetter ? 'higher' : 'lower'} is better)`;
}
