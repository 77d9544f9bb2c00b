import type { ResourceLimits, Transferable } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { log } from '../logging/log.js';
import type { Settings } from '../settings/settings.js';
import type { Moved } from './moved.js';
import { type ThreadCall, type ThreadReply, unpackError } from './thread-messages.js';

type Input<Task> = Task extends (input: infer Given) => unknown ? Given : never;
type Unmoved<Result> = Result extends Moved<infer Value> ? Value : Result;
type Output<Task> = Task extends (input: never) => infer Result ? Unmoved<Awaited<Result>> : never;

export interface RunOptions {
  /** Buffers and ports of the input that pass to the thread without a copy. */
  transfer?: Transferable[];
  /** Aborting ends the thread, and its caches with it. */
  signal?: AbortSignal;
}

export interface ThreadModule<Tasks> {
  run<Name extends keyof Tasks & string>(
    name: Name,
    input: Input<Tasks[Name]>,
    options?: RunOptions,
  ): Promise<Output<Tasks[Name]>>;
}

export interface PoolSize {
  minThreads: number;
  maxThreads: number;
  /** Milliseconds after which an idle thread above the minimum ends. */
  idleTimeout?: number;
  resourceLimits?: ResourceLimits;
}

/** The process's threads, for everything too heavy for its event loop. Each runs one task at a time. */
export class Threads {
  private readonly pool: Piscina<ThreadCall, ThreadReply>;

  constructor(settings: Settings, size: PoolSize) {
    this.pool = new Piscina({
      ...size,
      filename: new URL('./thread-entry.js', import.meta.url).href,
      env: { ...settings.variables } as Record<string, string>,
      // A thread that slept in Atomics.wait would not see its database connection close.
      atomics: 'disabled',
      recordTiming: false,
    });
    this.pool.on('error', (err: unknown) => log.error({ err }, 'An idle thread failed'));
  }

  /**
   * The exported functions of a module, each of one argument, to be run in threads. Take `Tasks` from an
   * `import type * as`, so that only the threads load the module.
   */
  module<Tasks>(url: URL): ThreadModule<Tasks> {
    return {
      run: async (name, input, { transfer, signal } = {}) => {
        const options = { transferList: transfer as never, signal };
        const reply = await this.pool.run({ moduleUrl: url.href, name, input }, options);
        if ('error' in reply) throw unpackError(reply.error);
        return reply.value as never;
      },
    };
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
