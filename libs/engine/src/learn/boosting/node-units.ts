import type { Measures } from './gradients.js';

/** A node's sum must fit 31 bits, and one row's amount the 22 that the kernels round to. */
const SUM_LIMIT = 2 ** 30;
const ROW_LIMIT = 2 ** 22 - 1;
const LARGEST_SCALE = 2 ** 100;

/** A power of two, so that scaling itself rounds nothing. */
function scaleFor(sum: number, largest: number): number {
  return 2 ** Math.floor(Math.log2(Math.min(SUM_LIMIT / sum, ROW_LIMIT / largest, LARGEST_SCALE)));
}

/** What a node's search must know beside its histogram. Children inherit it. */
export class NodeUnits {
  /** The histogram's integer units per unit of gradient and of hessian. */
  readonly gradientScale: number;
  readonly hessianScale: number;

  /** Monotone constraints hold the node's step between `lowest` and `highest`. */
  constructor(
    private readonly measures: Measures,
    readonly dispersion: number,
    readonly lowest = -Infinity,
    readonly highest = Infinity,
  ) {
    this.gradientScale = scaleFor(measures.gradientSum, measures.largestGradient);
    this.hessianScale = scaleFor(measures.hessianSum, measures.largestHessian);
  }

  between(lowest: number, highest: number): NodeUnits {
    return new NodeUnits(this.measures, this.dispersion, lowest, highest);
  }

  scaledTo(measures: Measures): NodeUnits {
    return new NodeUnits(measures, this.dispersion, this.lowest, this.highest);
  }
}
