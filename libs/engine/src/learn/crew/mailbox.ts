const State = { Preparing: 0, Idle: 1, Posted: 2, Working: 3, Ended: 4, Failed: 5 } as const;

/** A few hundred microseconds. Steps follow each other closely, and waking a sleeper takes longer than most. */
const SPINS = 20_000;
const LETTER_NUMBERS = 2 ** 16;

/** One step at a time from a fit to its helper, through shared memory, since the fit never yields to its event loop. */
export class Mailbox {
  /** What the step is to do, and afterwards its answer. */
  readonly letter: Float64Array;
  private readonly state: Int32Array;

  constructor(readonly buffer = new SharedArrayBuffer(64 + 8 * LETTER_NUMBERS)) {
    this.state = new Int32Array(buffer, 0, 1);
    this.letter = new Float64Array(buffer, 64);
  }

  get isReady(): boolean {
    return Atomics.load(this.state, 0) === State.Idle;
  }

  post(): void {
    this.change(State.Idle, State.Posted);
  }

  /** Waits for the step to end. False if the helper had not begun it: it is then withdrawn. */
  collect(): boolean {
    if (this.change(State.Posted, State.Idle)) return false;
    if (this.waitWhile(State.Working) === State.Failed)
      throw new Error('A helper thread failed during a fit.');
    return true;
  }

  /** Returns once the helper is sure to touch nothing of the fit's again. */
  end(): void {
    for (
      let state = this.waitWhile(State.Working);
      state === State.Working || !this.change(state, State.Ended);
    ) {
      state = this.waitWhile(State.Working);
    }
  }

  /** The helper's side. */
  serve(step: () => void): void {
    this.change(State.Preparing, State.Idle);
    while (this.waitWhile(State.Idle) !== State.Ended) {
      if (!this.change(State.Posted, State.Working)) continue;
      let outcome: number = State.Failed;
      try {
        step();
        outcome = State.Idle;
      } finally {
        this.change(State.Working, outcome);
      }
    }
  }

  private change(from: number, to: number): boolean {
    const changed = Atomics.compareExchange(this.state, 0, from, to) === from;
    if (changed) Atomics.notify(this.state, 0);
    return changed;
  }

  private waitWhile(state: number): number {
    for (let spins = 0; ; spins++) {
      const now = Atomics.load(this.state, 0);
      if (now !== state) return now;
      if (spins > SPINS) Atomics.wait(this.state, 0, state);
    }
  }
}
