import { withTrainWorkspace, type TrainWorkspace } from '../../kernels/train.js';
import { holdOut } from '../../metrics/hold-out.js';
import { applyLink } from '../../model/link.js';
import type { TreeMember } from '../../model/member.js';
import { Rounds, type Outcome } from '../grow/rounds.js';
import { NO_ROWS, rowsWithWeight, timesExposure } from '../grow/training-rows.js';
import { TreesBuilder } from '../grow/trees-builder.js';
import type { FitRequest, FitResult, Learner } from '../learner.js';
import { boostingParams, type BoostingParams } from '../tree-params.js';
import { Booster } from './booster.js';
import { checkBoostingParams } from './check.js';

export const boostingLearner: Learner<BoostingParams> = {
  name: 'boosting',
  description: 'Gradient boosting on histograms: each small tree corrects the sum of those before it.',
  tasks: ['classification', 'regression'],
  params: boostingParams,
  sharedParams: () => ['n_estimators'],
  check: checkBoostingParams,
  fit: (request, report) => withTrainWorkspace((workspace) => fitBoosting(workspace, request, report)),
};

function fitBoosting(
  workspace: TrainWorkspace,
  request: FitRequest<BoostingParams>,
  report: (result: FitResult) => void,
): void {
  const { data, variants, seed, heldOut = NO_ROWS } = request;
  const rounds = new Rounds(request);
  const open = rounds.longestFirst();
  const params = variants[open[0]];
  const [trainRows, stoppingRows] = splitForStopping(request);
  const stopsEarly = stoppingRows.length > 0;
  const builder = request.keepMember
    ? new TreesBuilder(1, params.n_estimators * Math.max(1, data.target.classCount))
    : undefined;
  const rowLists = [trainRows, stoppingRows, heldOut === stoppingRows ? NO_ROWS : heldOut] as const;
  const booster = new Booster(workspace, {
    data,
    params,
    rowLists,
    seed,
    builder,
    shouldStop: rounds.shouldStop,
  });
  const best = new BestRound(booster, heldOut.length, stopsEarly);
  const addRound = (): boolean => {
    booster.addRound();
    best.update();
    return booster.rounds - best.round < params.n_iter_no_change;
  };
  const outcome = (): Outcome => ({
    predictions: timesExposure(data, heldOut, best.predictions()),
    member: builder && memberOf(booster, builder, best.round),
    rounds: best.round,
    nodes: booster.nodeCounts[best.round],
    stoppingLoss: stopsEarly ? Float64Array.from(best.losses) : undefined,
  });
  try {
    rounds.run(addRound, [{ open, outcome }], report);
  } finally {
    booster.table.crew.dismiss();
  }
}

const STOPPING_SHARE = 0.1;

function splitForStopping({
  data,
  rows,
  stoppingRows,
  variants,
  seed,
}: FitRequest<BoostingParams>): [Uint32Array, Uint32Array] {
  const usable = rowsWithWeight(data, rows);
  if (!variants[0].early_stopping) return [usable, NO_ROWS];
  if (stoppingRows) return [usable, stoppingRows];
  const { train, test } = holdOut({ target: data.target }, usable, STOPPING_SHARE, seed);
  return [train, test];
}

/** The round with the least loss on the stopping rows; without such rows, the latest. */
class BestRound {
  round = 0;
  readonly losses: number[] = [];
  /** [outputs × held-out rows]. Their scores at the best round, while later rounds go on. */
  private readonly kept: Float64Array;

  constructor(
    private readonly booster: Booster,
    private readonly heldOutCount: number,
    private readonly stopsEarly: boolean,
  ) {
    this.kept = new Float64Array(booster.objective.start.length * heldOutCount);
  }

  update(): void {
    if (this.stopsEarly) {
      const loss = this.booster.stoppingLoss();
      this.losses.push(loss);
      if (loss >= this.losses[this.round - 1]) return;
      this.keepScores();
    }
    this.round = this.booster.rounds;
  }

  predictions(): Float64Array {
    if (!this.stopsEarly) this.keepScores();
    const { link, offset, unit, start } = this.booster.objective;
    const raw = new Float64Array(this.kept.length);
    for (let output = 0; output < start.length; output++) {
      for (let i = 0; i < this.heldOutCount; i++)
        raw[i * start.length + output] = offset + unit * this.kept[output * this.heldOutCount + i];
    }
    return applyLink(link, raw, start.length);
  }

  /** The held-out rows are the table's last. */
  private keepScores(): void {
    const { scores, stride, table, objective } = this.booster;
    for (let output = 0; output < objective.start.length; output++) {
      const end = output * stride + table.rowCount;
      this.kept.set(scores.subarray(end - this.heldOutCount, end), output * this.heldOutCount);
    }
  }
}

function memberOf({ objective }: Booster, builder: TreesBuilder, rounds: number): TreeMember {
  const { link, start, offset, unit } = objective;
  return {
    kind: 'trees',
    algorithm: 'boosting',
    link,
    base: Float64Array.from(start, (score) => offset + unit * score),
    combine: 'sum',
    treesPerRound: start.length,
    roundWeights: new Float64Array(rounds).fill(1),
    trees: builder.build(rounds * start.length),
  };
}
