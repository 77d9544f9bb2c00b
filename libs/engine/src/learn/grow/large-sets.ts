import type { TrainWorkspace } from '../../kernels/train.js';
import type { BinnedColumn } from './binning.js';

/** A smaller share of the rows is parted sooner as a list. */
const LARGE_SHARE = 0.25;
/** With fewer rows, the calls cost more than the bits save. */
const FEWEST_ROWS = 2048;
/** One vector holds the sides of so many categories. */
const MOST_LEVEL_CODES = 16;

/** A node's stretch of the table's `rows`, which may not hold its rows yet. */
interface LargeSet {
  readonly start: number;
  readonly end: number;
  readonly bits: number;
  isListed: boolean;
}

/**
 * Keeps the large nodes among some of a table's rows as bit sets. Boosting's splits often peel a few rows
 * off many. As bits, the many are tested 16 at a time and never moved, and only the few are listed.
 */
export class LargeSets {
  private readonly sets: LargeSet[] = [];
  private readonly words: number;
  /** Addresses of the bit sets that are not in use. */
  private readonly free: number[];
  /** [words × 8]. The set of all rows. */
  private readonly whole: Uint8Array;

  constructor(
    private readonly workspace: TrainWorkspace,
    private readonly columns: readonly BinnedColumn[],
    private readonly firstRow: number,
    private readonly rowCount: number,
  ) {
    this.words = Math.ceil(rowCount / 64);
    this.free = Array.from({ length: 1 / LARGE_SHARE + 1 }, () => workspace.scratch(8 * this.words));
    this.whole = workspace.allocate(Uint8Array, 8 * this.words).fill(0xff, 0, rowCount >> 3);
    if (rowCount % 8 > 0) this.whole[rowCount >> 3] = 2 ** (rowCount % 8) - 1;
  }

  /** The rows are all in one node, and listed in ascending order. */
  start(): void {
    const { firstRow, rowCount } = this;
    if (rowCount < FEWEST_ROWS) return;
    const bits = this.free.pop()!;
    this.workspace.kernels.copyRows(this.whole.byteOffset, bits, 2 * this.words);
    this.sets.push({ start: firstRow, end: firstRow + rowCount, bits, isListed: true });
  }

  /**
   * As the kernels' `partition`, but that a large side stays unlisted.
   * @returns -1 if the stretch is to be parted as a list, which it then is.
   */
  partition(
    feature: number,
    start: number,
    end: number,
    low: number,
    high: number,
    prefersList: boolean,
  ): number {
    const set = this.find(start, end);
    if (!set) return -1;
    const { isCategory, codes, lows } = this.columns[feature];
    this.sets.splice(this.sets.indexOf(set), 1);
    if (prefersList || codes.BYTES_PER_ELEMENT > 1 || (isCategory && lows.length > MOST_LEVEL_CODES)) {
      this.release(set);
      return -1;
    }
    const rightBits = this.free.pop()!;
    const middle =
      start +
      this.workspace.kernels.partitionBits(
        feature,
        this.firstRow,
        this.words,
        set.bits,
        rightBits,
        low,
        high,
      );
    this.keepIfLarge({ start, end: middle, bits: set.bits, isListed: false });
    this.keepIfLarge({ start: middle, end, bits: rightBits, isListed: false });
    return middle;
  }

  /** Sees to it that the stretch holds its rows. */
  list(start: number, end: number): void {
    const set = this.find(start, end);
    if (set) this.write(set);
  }

  /** Lists every node, and forgets the sets. */
  finish(): void {
    while (this.sets.length > 0) this.release(this.sets.pop()!);
  }

  private find(start: number, end: number): LargeSet | undefined {
    if (end - start < LARGE_SHARE * this.rowCount) return undefined;
    // A callback would capture `start`, which costs every small node an allocation.
    for (const set of this.sets) if (set.start === start) return set;
    return undefined;
  }

  private keepIfLarge(set: LargeSet): void {
    if (set.end - set.start >= LARGE_SHARE * this.rowCount) this.sets.push(set);
    else this.release(set);
  }

  private release(set: LargeSet): void {
    this.write(set);
    this.free.push(set.bits);
  }

  private write(set: LargeSet): void {
    if (!set.isListed && set.end > set.start)
      this.workspace.kernels.listBits(this.firstRow, this.words, set.bits, set.start, set.end);
    set.isListed = true;
  }
}
