import type { FitRequest, FitResult } from '../learner.js';

export type Outcome = Omit<FitResult, 'variant' | 'interrupted'>;

/** A model in the making, and the variants that are prefixes of it. */
export interface Prefixes {
  /** Indices into the request's variants, most rounds first. Each is taken off when it is reported. */
  readonly open: number[];
  /** Takes in the round just grown. */
  advance?(): void;
  outcome(): Outcome;
}

/** Runs a fit round by round, and reports each variant as its `n_estimators` is reached. */
export class Rounds {
  /** Once true, it stays true, so that every step of the fit sees the same answer. */
  readonly shouldStop: () => boolean;
  private isStopped = false;
  /** [variants] */
  private readonly wanted: readonly number[];

  /** Keeps no request: V8 gives spread objects ever new shapes, and discards the code that reads them. */
  constructor({ variants, shouldStop }: FitRequest<{ readonly n_estimators: number }>) {
    this.wanted = variants.map(({ n_estimators }) => n_estimators);
    this.shouldStop = () => (this.isStopped ||= shouldStop?.() ?? false);
  }

  longestFirst(variants: Iterable<number> = this.wanted.keys()): number[] {
    return [...variants].sort((a, b) => this.roundsOf(b) - this.roundsOf(a) || b - a);
  }

  roundsOf(variant: number): number {
    return this.wanted[variant];
  }

  /** @param addRound Returns whether more rounds could add anything. */
  run(
    addRound: (round: number) => boolean,
    models: readonly Prefixes[],
    report: (result: FitResult) => void,
  ): void {
    for (let rounds = 1; models.length > 0; rounds++) {
      const isOver = !addRound(rounds - 1);
      const isCutShort = this.isStopped;
      for (const model of models) {
        model.advance?.();
        this.reportUpTo(isOver ? Infinity : rounds, model, isCutShort, report);
      }
      models = models.filter((model) => model.open.length > 0);
      if (models.length === 0 || !this.shouldStop()) continue;
      for (const model of models) this.reportUpTo(Infinity, model, true, report);
      return;
    }
  }

  private reportUpTo(
    rounds: number,
    model: Prefixes,
    interrupted: boolean,
    report: (result: FitResult) => void,
  ): void {
    const { open } = model;
    let outcome: Outcome | undefined;
    while (open.length > 0 && this.roundsOf(open.at(-1)!) <= rounds) {
      const variant = open.pop()!;
      outcome ??= model.outcome();
      report({ ...outcome, variant, interrupted });
    }
  }
}
