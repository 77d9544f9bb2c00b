/** How much of a running mean the latest round makes up. */
const RECENCY = 0.3;
/** The slower way gets one round in so many, since the machine's other load comes and goes. */
const RETRY_ROUNDS = 24;

/**
 * Judges by the clock whether help makes rounds quicker. Threads in lockstep wait for the slowest, so
 * a core that another program is using costs more than it gives.
 */
export class Pace {
  private readonly milliseconds = { alone: 0, helped: 0 };
  private startedAt?: number;
  private rounds = 0;

  /** Ends a round, and answers whether the next should have help. */
  nextRound(hadHelp: boolean): boolean {
    const now = performance.now();
    if (this.startedAt !== undefined) {
      const way = hadHelp ? 'helped' : 'alone';
      const took = now - this.startedAt;
      this.milliseconds[way] = RECENCY * took + (1 - RECENCY) * (this.milliseconds[way] || took);
    }
    this.startedAt = now;
    const helps = this.milliseconds.helped <= this.milliseconds.alone;
    return ++this.rounds % RETRY_ROUNDS === 0 ? !helps : helps;
  }
}
