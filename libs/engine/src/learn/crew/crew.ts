import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { IdleCores } from './cores.js';
import type { HelperInput, HelperJob } from './helper-thread.js';
import { Mailbox } from './mailbox.js';

export interface Helper {
  readonly mailbox: Mailbox;
  /** For answers too large for the mailbox. */
  readonly port: MessagePort;
}

/** Past this, the steps that one thread must take alone leave more helpers nothing to gain. */
const MAX_HELPERS = 7;
const IDLE_MILLISECONDS = 10_000;

const threads: Worker[] = [];
let idleTimer: NodeJS.Timeout | undefined;

function helperThread(index: number): Worker {
  if (index < threads.length) return threads[index];
  const thread = new Worker(new URL('./helper-thread.js', import.meta.url));
  // A fit has either heard of the failure through its mailbox, or never counted on this helper.
  thread.on('error', () => undefined).unref();
  return (threads[index] = thread);
}

/** The threads that help one fit while their cores are idle. What the fit makes must not depend on them. */
export class Crew<Job extends HelperJob> {
  /** Those that may be given steps, until the next `muster`. */
  helpers: readonly Helper[] = [];
  private readonly cores = IdleCores.shared();
  private readonly briefed: Helper[] = [];
  private borrowed = 0;

  /** @param brief What a new helper needs to know. */
  constructor(
    private readonly job: Job,
    private readonly brief: () => HelperInput<Job>,
  ) {}

  /** Borrows idle cores, or gives them back if others want them. Call it between steps. */
  muster(wantsHelp: boolean): void {
    const { cores } = this;
    if (!cores) return;
    for (; this.borrowed > 0 && (cores.areOverdrawn || !wantsHelp); this.borrowed--) cores.release();
    while (wantsHelp && this.borrowed < MAX_HELPERS && cores.borrow()) this.borrowed++;
    while (this.briefed.length < this.borrowed) this.briefed.push(this.enlist());
    this.helpers = this.briefed.slice(0, this.borrowed).filter(({ mailbox }) => mailbox.isReady);
  }

  /** Must follow every fit that has mustered. */
  dismiss(): void {
    for (; this.borrowed > 0; this.borrowed--) this.cores!.release();
    for (const { mailbox, port } of this.briefed) {
      mailbox.end();
      port.close();
    }
    if (threads.length === 0) return;
    clearTimeout(idleTimer);
    idleTimer = setTimeout(
      () => threads.splice(0).forEach((thread) => void thread.terminate()),
      IDLE_MILLISECONDS,
    ).unref();
  }

  private enlist(): Helper {
    const mailbox = new Mailbox();
    const { port1, port2 } = new MessageChannel();
    const message = { job: this.job, input: this.brief(), buffer: mailbox.buffer, port: port2 };
    helperThread(this.briefed.length).postMessage(message, [port2]);
    return { mailbox, port: port1 };
  }
}
