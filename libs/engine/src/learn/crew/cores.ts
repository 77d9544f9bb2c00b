import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

const KEY = 'coppice.idleCores';

/** How many of this process's cores have nothing to do. Below 0, fits must give back what they borrowed. */
export class IdleCores {
  private constructor(private readonly count: Int32Array) {}

  /** Lets fits on this thread, and on threads started from now on, borrow the cores that are not occupied. */
  static share(cores: number): IdleCores {
    const count = new Int32Array(new SharedArrayBuffer(4)).fill(cores);
    setEnvironmentData(KEY, count);
    return new IdleCores(count);
  }

  /** Undefined where nobody shares any. */
  static shared(): IdleCores | undefined {
    const count = getEnvironmentData(KEY) as Int32Array | undefined;
    return count && new IdleCores(count);
  }

  get areOverdrawn(): boolean {
    return Atomics.load(this.count, 0) < 0;
  }

  /** Takes a core for work of its own, whether or not one is idle. */
  occupy(): void {
    Atomics.sub(this.count, 0, 1);
  }

  /** Takes a core only if one is idle. */
  borrow(): boolean {
    const idle = Atomics.load(this.count, 0);
    return idle > 0 && Atomics.compareExchange(this.count, 0, idle, idle - 1) === idle;
  }

  /** Only while nothing runs. */
  reset(cores: number): void {
    Atomics.store(this.count, 0, cores);
  }

  release(): void {
    Atomics.add(this.count, 0, 1);
  }
}
