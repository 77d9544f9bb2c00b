import type { FitRequest, FitResult, Learner } from '../../learn/learner.js';
import type { Params } from '../../learn/params.js';
import type { Metric } from '../../metrics/metric.js';
import { scoredRows } from '../../metrics/score.js';
import { predictionWidth } from '../../table/target.js';

/** Each checkpoint has this many more rounds than the last. */
const CHECKPOINT_GROWTH = 0.12;
/** In rounds × learning rate. */
const LEAST_STRIDE = 0.15;
/** A judge waits for a share of the best round's number, and a fixed stretch in rounds × learning rate. */
const PATIENCE = { share: 0.25, stretch: 1 };
/** Averaging fold models evens out their noise, so each is best kept a little past its own best round. */
const OVERSHOOT = 1.3;
const LEAST_GAIN = 5e-4;

function checkpoints(most: number, rate: number): number[] {
  const rounds = [1];
  for (let last = 1; last < most; rounds.push(last)) {
    last = Math.min(most, last + Math.ceil(Math.max(LEAST_STRIDE / rate, CHECKPOINT_GROWTH * last)));
  }
  return rounds;
}

/** Follows one loss curve, and keeps a checkpoint near its lowest point once it has waited long enough. */
class Judge {
  kept?: FitResult;
  isDone = false;
  private best = { rounds: 0, loss: Infinity };
  /** The last checkpoint that was better by enough to count. */
  private mark = { rounds: 0, loss: Infinity };

  constructor(
    private readonly rate: number,
    private readonly fewestRounds: number,
  ) {}

  see(result: FitResult, loss: number): void {
    if (this.isDone) return;
    if (loss < this.best.loss) this.best = { rounds: result.rounds, loss };
    if (!this.kept || result.rounds <= Math.max(OVERSHOOT * this.best.rounds, this.fewestRounds))
      this.kept = result;
    if (loss < this.mark.loss * (1 - LEAST_GAIN)) this.mark = { rounds: result.rounds, loss };
    this.isDone =
      result.rounds >=
      Math.max(this.fewestRounds, this.mark.rounds * (1 + PATIENCE.share) + PATIENCE.stretch / this.rate);
  }
}

export interface Watch {
  readonly loss: Metric;
  /** Lists of rows apart from the training rows. No row is in two. */
  readonly parts: readonly Uint32Array[];
  /** On the clock of `performance.now()`. The fit then ends as if it had stopped improving. */
  readonly endAt: number;
  readonly fewestRounds?: number;
  readonly mostNodes?: number;
}

/**
 * Boosts until the loss on the watched rows no longer falls. A watched row may also be held out: it is
 * then predicted at the round that the other parts chose, so that no row stops the fit that it scores.
 */
export function watchRounds(
  learner: Learner,
  params: Params,
  request: Omit<FitRequest, 'variants'>,
  { loss, parts, endAt, fewestRounds = 0, mostNodes = Infinity }: Watch,
): FitResult {
  const { data, heldOut = new Uint32Array(0) } = request;
  const width = predictionWidth(data.target);
  const { followed, placeOf, starts } = layOut(parts, heldOut, data.features.rowCount);
  const scored = parts.map((rows) => scoredRows(data.target, rows, new Float64Array(0)));
  const sizes = scored.map(
    ({ actual, weights }) => weights?.reduce((sum, weight) => sum + weight, 0) ?? actual.length,
  );
  const power = loss.spec.name === 'rmse' ? 2 : 1;

  const rate = Number(params.learning_rate);
  // The last judge hears every part.
  const judges = starts.map(() => new Judge(rate, fewestRounds));
  let last: FitResult | undefined;
  let isFull = false;
  const see = (result: FitResult): void => {
    isFull ||= last !== undefined && result.nodes > mostNodes;
    if (isFull || result.rounds === last?.rounds) return;
    last = result;
    const sums = scored.map((rows, part) => {
      const predicted = result.predictions.subarray(starts[part] * width, starts[part + 1] * width);
      return sizes[part] * (loss.score({ ...rows, predicted }) ?? 0) ** power;
    });
    judges.forEach((judge, own) =>
      judge.see(
        result,
        sums.reduce((total, sum, part) => (part === own ? total : total + sum), 0),
      ),
    );
  };
  let interrupted = false;
  const shouldStop = (): boolean =>
    (last !== undefined && (isFull || performance.now() > endAt || judges.every(({ isDone }) => isDone))) ||
    (interrupted ||= request.shouldStop?.() ?? false);
  const variants = checkpoints(Number(params.n_estimators), rate).map((n_estimators) => ({
    ...params,
    n_estimators,
  }));
  learner.fit({ ...request, heldOut: followed, variants, shouldStop }, see);

  const chosen = judges.flatMap(({ kept }) => kept ?? []);
  const predictions = new Float64Array(heldOut.length * width);
  heldOut.forEach((row, at) => {
    const place = placeOf[row];
    const source = chosen[starts.findLastIndex((start) => start <= place)].predictions;
    for (let k = 0; k < width; k++) predictions[at * width + k] = source[place * width + k];
  });
  return { ...chosen[parts.length], predictions, variant: 0, interrupted };
}

/** The parts' rows end to end, and then the other held-out rows. `starts` is [parts + 1]. */
function layOut(
  parts: readonly Uint32Array[],
  heldOut: Uint32Array,
  rowCount: number,
): { followed: Uint32Array; placeOf: Int32Array; starts: number[] } {
  const placeOf = new Int32Array(rowCount).fill(-1);
  const followed: number[] = [];
  const starts = [...parts, heldOut].map((rows) => {
    const start = followed.length;
    for (const row of rows) if (placeOf[row] < 0) placeOf[row] = followed.push(row) - 1;
    return start;
  });
  return { followed: new Uint32Array(followed), placeOf, starts };
}
