import type { ChildProcess } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { log } from '#platform/logging/log.js';

const RESTART_DELAY_MS = 500;

export function hasExited(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

export async function exitOf(child: ChildProcess): Promise<void> {
  if (!hasExited(child)) await new Promise((resolve) => child.once('exit', resolve));
}

/** Keeps a child process running until it is stopped. */
export class Supervisor {
  private stopping = false;
  private watching = Promise.resolve();

  private constructor(private child: ChildProcess) {}

  /** @param launch Resolves once the child is ready, and rejects if it ends before that. */
  static async start(name: string, launch: () => Promise<ChildProcess>): Promise<Supervisor> {
    const supervisor = new Supervisor(await launch());
    supervisor.watching = supervisor.watch(name, launch);
    return supervisor;
  }

  /** @param patienceMs After this long, the child is killed outright. */
  async stop(signal: NodeJS.Signals, patienceMs?: number): Promise<void> {
    this.stopping = true;
    if (patienceMs) void setTimeout(patienceMs, null, { ref: false }).then(() => this.child.kill('SIGKILL'));
    this.child.kill(signal);
    await this.watching;
    // A restart may have been under way.
    this.child.kill(signal);
    await exitOf(this.child);
  }

  private async watch(name: string, launch: () => Promise<ChildProcess>): Promise<void> {
    while (!this.stopping) {
      await exitOf(this.child);
      if (this.stopping) return;
      log.warn({ code: this.child.exitCode, signal: this.child.signalCode }, `Restarting ${name}`);
      await setTimeout(RESTART_DELAY_MS);
      if (!this.stopping) this.child = await launch().catch(() => this.child);
    }
  }
}
