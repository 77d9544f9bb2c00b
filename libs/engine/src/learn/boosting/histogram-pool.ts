import { CELL_BYTES, type TrainWorkspace } from '../../kernels/train.js';

/** Beyond this, a leaf's histogram is made again when it is needed. */
export const POOL_BYTES = 160 * 2 ** 20;
/** Two children are in the making while their parent's is still held. */
const WORKING_HISTOGRAMS = 2;

/** Histograms, by address. */
export class HistogramPool {
  private readonly all: number[] = [];
  private free: number[] = [];
  private readonly capacity: number;

  constructor(
    private readonly workspace: TrainWorkspace,
    private readonly cellCount: number,
  ) {
    this.capacity = Math.floor(POOL_BYTES / (cellCount * CELL_BYTES));
  }

  /** Whether a leaf may hold on to the histogram that it has taken. */
  get hasRoom(): boolean {
    return this.all.length - this.free.length + WORKING_HISTOGRAMS <= this.capacity;
  }

  take(): number {
    if (this.free.length > 0) return this.free.pop()!;
    this.all.push(this.workspace.scratch(this.cellCount * CELL_BYTES));
    return this.all.at(-1)!;
  }

  release(histogram: number): void {
    this.free.push(histogram);
  }

  releaseAll(): void {
    this.free = this.all.toReversed();
  }
}
