import type { TrainKernels, TrainWorkspace } from '../../kernels/train.js';
import { attachKernels, type Attachment } from '../../kernels/workspace.js';
import { Crew, type Helper } from './crew.js';
import { Pace } from './pace.js';

type Kernel = (...args: number[]) => number | void;

/** The kernels that a helper runs. A letter lists calls as (kernel, argument count, arguments), then END. */
const SHARED = [
  'partition',
  'fillHistogram',
  'combineHistograms',
  'startSearch',
  'searchPanels',
  'fillProbabilities',
  'fillGradients',
  'sumGradients',
  'addToScores',
] as const;
const END = -1;

export type SharedKernels = Pick<TrainKernels, (typeof SHARED)[number]>;

/** Less work than about ten microseconds' is not worth handing over. In histogram cells. */
const MIN_PIECE_CELLS = 30_000;

/** Returns what the last call did. */
function runLetter(kernels: SharedKernels, letter: Float64Array): number {
  let result: number | void = 0;
  for (let at = 0; letter[at] !== END; at += 2 + letter[at + 1]) {
    const args: number[] = [];
    for (let i = 0; i < letter[at + 1]; i++) args.push(letter[at + 2 + i]);
    result = (kernels[SHARED[letter[at]]] as Kernel)(...args);
  }
  return result ?? 0;
}

/** The helper's side. */
export function runKernels(attachment: Attachment, { mailbox }: Helper): void {
  const kernels = attachKernels<SharedKernels>(attachment);
  mailbox.serve(() => (mailbox.letter[0] = runLetter(kernels, mailbox.letter)));
}

/** Spreads kernel calls over threads that share one workspace. */
export class KernelCrew {
  /** Gives a new helper the scratch arrays that it cannot share. */
  ownScratch: () => Record<string, number> = () => ({});
  /** [pieces]. What each piece's last call returned, after `share`. */
  readonly results: number[] = [];
  private readonly crew: Crew<'runKernels'>;
  /** Takes calls down in `letter`, instead of making them. */
  private readonly recorder: SharedKernels;
  private letter!: Float64Array;
  private written = 0;
  private threads = 1;
  private readonly pace = new Pace();

  constructor(private readonly workspace: TrainWorkspace) {
    this.crew = new Crew('runKernels', () => workspace.attachment(this.ownScratch()));
    const record =
      (kernel: number): Kernel =>
      (...args) => {
        this.letter[this.written++] = kernel;
        this.letter[this.written++] = args.length;
        for (const argument of args) this.letter[this.written++] = argument;
      };
    this.recorder = Object.fromEntries(
      SHARED.map((name, kernel) => [name, record(kernel)]),
    ) as unknown as SharedKernels;
  }

  /** Call it before each round, once the workspace's globals are bound. */
  muster(): void {
    const wantsHelp = this.pace.nextRound(this.threads > 1);
    this.crew.muster(wantsHelp);
    this.threads = 1 + this.crew.helpers.length;
  }

  dismiss(): void {
    this.crew.dismiss();
  }

  /** How many ways to part work that costs as much as adding to this many cells. */
  piecesFor(cells: number): number {
    return Math.max(1, Math.min(this.threads, (cells / MIN_PIECE_CELLS) | 0));
  }

  /** Runs the pieces side by side. A piece is at most some thousands of calls, and cannot see their results. */
  share(pieces: number, work: (kernels: SharedKernels, piece: number) => number | void): void {
    const { helpers } = this.crew;
    const { kernels } = this.workspace;
    for (let piece = 1; piece < pieces; piece++) {
      this.letter = helpers[piece - 1].mailbox.letter;
      this.written = 0;
      work(this.recorder, piece);
      this.letter[this.written] = END;
      helpers[piece - 1].mailbox.post();
    }
    this.results[0] = work(kernels, 0) ?? 0;
    for (let piece = 1; piece < pieces; piece++) {
      const { mailbox } = helpers[piece - 1];
      this.results[piece] = mailbox.collect() ? mailbox.letter[0] : runLetter(kernels, mailbox.letter);
    }
  }
}

/** Where a piece begins when [start, end) is parted evenly. Piece number `pieces` begins at the end. */
export function pieceStart(start: number, end: number, piece: number, pieces: number): number {
  return start + Math.floor(((end - start) * piece) / pieces);
}
