import { Inject, Injectable } from '@nestjs/common';
import type { IdleCores } from '#engine/learn/crew/cores.js';
import { Settings } from '#platform/settings/settings.js';
import { isRaised, type StopFlag } from './stop-flag.js';

export const IDLE_CORES = Symbol('idle cores');

export interface Ticket {
  readonly jobId: string;
  /** What the work needs beside its job's shared table. */
  readonly bytes: number;
  /** Lower goes first. */
  readonly priority?: number;
  /** Whether the work is short enough for the spare thread. */
  readonly isQuick?: boolean;
  /** Whether nothing else may run beside it. */
  readonly isAlone?: boolean;
  readonly stop?: StopFlag;
}

interface Waiting {
  readonly ticket: Ticket;
  readonly begin: () => void;
}

/** Decides which work has the threads: by priority, within the cores and the memory. */
@Injectable()
export class ThreadGate {
  /** The bytes of the prepared tables that the threads share. */
  sharedBytes = 0;
  private readonly waiting: Waiting[] = [];
  private readonly running: Ticket[] = [];

  constructor(
    private readonly settings: Settings,
    @Inject(IDLE_CORES) private readonly cores: IdleCores,
  ) {}

  /** Runs `work`, which uses one thread, when its turn comes. */
  async admit<Result>(ticket: Ticket, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((begin) => {
      this.waiting.push({ ticket, begin });
      this.waiting.sort((a, b) => (a.ticket.priority ?? 0) - (b.ticket.priority ?? 0));
      this.reconsider();
    });
    try {
      return await work();
    } finally {
      this.running.splice(this.running.indexOf(ticket), 1);
      // The next work takes the core first, so that no fit borrows it in between.
      this.reconsider();
      this.cores.release();
      // A thread that was ended never returned the cores that it had borrowed.
      if (this.running.length === 0) this.cores.reset(this.settings.threads);
    }
  }

  /** Starts whatever can start now. Only quick work passes what waits, which would otherwise starve. */
  reconsider(): void {
    let isHeldUp = false;
    for (const next of [...this.waiting]) {
      const { ticket, begin } = next;
      if ((!isHeldUp || this.isSpareFor(ticket)) && this.hasRoomFor(ticket)) {
        this.waiting.splice(this.waiting.indexOf(next), 1);
        this.running.push(ticket);
        this.cores.occupy();
        begin();
      } else if (ticket.isAlone) return;
      else isHeldUp = true;
    }
  }

  private hasRoomFor(ticket: Ticket): boolean {
    const { running, settings } = this;
    if (running.length === 0) return true;
    if (ticket.isAlone || running.some(({ isAlone }) => isAlone)) return false;
    const bytes = running.reduce((sum, other) => sum + other.bytes, this.sharedBytes + ticket.bytes);
    return (
      bytes <= settings.memoryBytes && running.length < settings.threads + Number(this.isSpareFor(ticket))
    );
  }

  /** The spare thread is for short work of a job that would otherwise stand still. */
  private isSpareFor({ jobId, isQuick = false }: Ticket): boolean {
    return (
      isQuick && !this.running.some((other) => other.jobId === jobId && !(other.stop && isRaised(other.stop)))
    );
  }
}
