import type { ParamValue } from '../../learn/params.js';
import { deriveSeed, Random } from '../../table/random.js';
import { MAX_FITS, MAX_TRIALS } from '../request/limits.js';
import { defaultSpace } from './default-space.js';
import { type Scale, scaleOf } from './scale.js';
import type { Candidate, SearchSetup, Trial } from './strategy.js';

const DEFAULT_TRIALS = 50;
const DRAWS_BEFORE_SCANNING = 20;
/** A range of real numbers holds about this many values of the drawn precision. */
const DRAWS_BEFORE_GIVING_UP = 1000;

/** One of a job's spaces, with a scale for each parameter. */
export interface Region {
  readonly index: number;
  readonly algorithm: string;
  readonly scales: readonly (readonly [name: string, scale: Scale])[];
  readonly size: number;
}

/** Postgres may reorder the keys of stored parameters. */
export function candidateKey({ algorithm, params }: Candidate): string {
  return JSON.stringify([algorithm, Object.entries(params).sort(([a], [b]) => (a < b ? -1 : 1))]);
}

export function candidateIn(region: Region, value: (scale: Scale, axis: number) => ParamValue): Candidate {
  const params = Object.fromEntries(region.scales.map(([name, scale], axis) => [name, value(scale, axis)]));
  return { algorithm: region.algorithm, params, space: region.index };
}

/** How many trials a search that could go on for ever may have. */
export function trialLimit({ maxTrials, timeLimitSeconds, shape }: SearchSetup): number {
  const wanted = maxTrials ?? (timeLimitSeconds === undefined ? DEFAULT_TRIALS : MAX_TRIALS);
  return Math.min(wanted, Math.floor(MAX_FITS / shape.folds));
}

/** Draws from a job's spaces, and never the same settings twice. */
export class Sampler {
  readonly regions: readonly Region[];
  private readonly seen: Set<string>;

  constructor(
    private readonly setup: SearchSetup,
    trials: readonly Trial[] = [],
  ) {
    const spaces = setup.spaces.length > 0 ? setup.spaces : [defaultSpace(setup.shape)];
    this.regions = spaces.map(({ algorithm, domains }, index) => {
      const scales = Object.keys(domains)
        .sort()
        .map((name) => [name, scaleOf(domains[name])] as const);
      return { index, algorithm, scales, size: scales.reduce((size, [, scale]) => size * scale.size, 1) };
    });
    this.seen = new Set(trials.map(({ candidate }) => candidateKey(candidate)));
  }

  get size(): number {
    return this.regions.reduce((size, region) => size + region.size, 0);
  }

  /** The stream of one trial. */
  randomFor(trial: number): Random {
    return new Random(deriveSeed(this.setup.seed, trial));
  }

  /** Whether the candidate is new. If so, it is not from now on. */
  claim(candidate: Candidate): boolean {
    const before = this.seen.size;
    return this.seen.add(candidateKey(candidate)).size > before;
  }

  /** The spaces take turns. Undefined once they are used up. */
  draw(trial: number): Candidate | undefined {
    const random = this.randomFor(trial);
    for (let turn = 0; turn < this.regions.length; turn++) {
      const candidate = this.drawFrom(this.regions[(trial + turn) % this.regions.length], random);
      if (candidate) return candidate;
    }
    return undefined;
  }

  private drawFrom(region: Region, random: Random): Candidate | undefined {
    const isFinite = Number.isFinite(region.size);
    const draws = Math.min(region.size, isFinite ? DRAWS_BEFORE_SCANNING : DRAWS_BEFORE_GIVING_UP);
    for (let draw = 0; draw < draws; draw++) {
      const candidate = candidateIn(region, (scale) => scale.valueAt(random.uniform()));
      if (this.claim(candidate)) return candidate;
    }
    const start = random.below(region.size);
    for (let step = 0; isFinite && step < region.size; step++) {
      let rest = start + step;
      const candidate = candidateIn(region, (scale) => {
        const index = rest % scale.size;
        rest = Math.floor(rest / scale.size);
        return scale.nth(index);
      });
      if (this.claim(candidate)) return candidate;
    }
    return undefined;
  }
}

/** The candidates for trials from `from` up to `to`, ending at the first that cannot be named yet. */
export function proposeEach(
  from: number,
  to: number,
  next: (trial: number) => Candidate | undefined,
): Candidate[] {
  const candidates: Candidate[] = [];
  for (let trial = from; trial < to; trial++) {
    const candidate = next(trial);
    if (!candidate) break;
    candidates.push(candidate);
  }
  return candidates;
}

/** Best first; failed trials last, and ties in their order. */
export function byLoss<T extends Trial>(trials: readonly T[]): T[] {
  return trials.toSorted((a, b) => (a.loss ?? Number.MAX_VALUE) - (b.loss ?? Number.MAX_VALUE));
}
