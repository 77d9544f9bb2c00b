import { Loss } from '../../kernels/train.js';
import { pieceStart, type SharedKernels } from '../crew/kernel-crew.js';
import type { FitTable } from '../grow/fit-table.js';
import { NodeUnits } from './node-units.js';

/** Of some rows' gradients. The largest may be overstated. */
export interface Measures {
  readonly gradientSum: number;
  readonly hessianSum: number;
  readonly largestGradient: number;
  readonly largestHessian: number;
}

/** Sums are taken over fixed stretches, so that they round the same way on any number of threads. */
const STRETCH_ROWS = 16_384;
/** Per stretch: the four Measures, then Σ gradient² in two parts. */
const FIELDS = 6;
/** What a gradient costs, in additions to a cell. */
const GRADIENT_CELLS = 6;

/** Computes the training rows' gradients in the workspace. */
export class Gradients {
  private readonly stretches: number;
  private readonly measures: Float64Array;

  constructor(
    private readonly table: FitTable,
    private readonly loss: number,
  ) {
    this.stretches = Math.ceil(table.trainCount / STRETCH_ROWS);
    this.measures = table.workspace.allocate(Float64Array, this.stretches * FIELDS);
  }

  /** Softmax's classes share their probabilities, which are those at the start of the round. */
  startRound(): void {
    if (this.loss === Loss.Softmax)
      this.eachStretch((kernels, start, end) => kernels.fillProbabilities(start, end));
  }

  /** Returns the root's units. Its dispersion, Σ gradient² / Σ hessian, is what one split gains by chance. */
  fill(output: number, parameter: number): NodeUnits {
    const { measures } = this;
    this.eachStretch((kernels, start, end) =>
      kernels.fillGradients(
        output,
        parameter,
        start,
        end,
        measures.byteOffset + 8 * FIELDS * (start / STRETCH_ROWS),
      ),
    );
    for (let at = FIELDS; at < measures.length; at++) {
      const field = at % FIELDS;
      measures[field] =
        field === 2 || field === 3 ? Math.max(measures[field], measures[at]) : measures[field] + measures[at];
    }
    return new NodeUnits(this.read(), (measures[4] + measures[5]) / measures[1]);
  }

  /** Of the table's rows[start, end). */
  measure(start: number, end: number): Measures {
    this.table.list(start, end);
    this.table.kernels.measureGradients(start, end, this.measures.byteOffset);
    return this.read();
  }

  private read(): Measures {
    const { measures } = this;
    return {
      gradientSum: measures[0],
      hessianSum: measures[1],
      largestGradient: measures[2],
      largestHessian: measures[3],
    };
  }

  private eachStretch(work: (kernels: SharedKernels, start: number, end: number) => void): void {
    const { crew, trainCount } = this.table;
    const pieces = Math.min(this.stretches, crew.piecesFor(GRADIENT_CELLS * trainCount));
    crew.share(pieces, (kernels, piece) => {
      const last = pieceStart(0, this.stretches, piece + 1, pieces);
      for (let stretch = pieceStart(0, this.stretches, piece, pieces); stretch < last; stretch++) {
        work(kernels, stretch * STRETCH_ROWS, Math.min((stretch + 1) * STRETCH_ROWS, trainCount));
      }
    });
  }
}
