import type { Metric } from '../../metrics/metric.js';
import { createMetric } from '../../metrics/registry.js';
import { scoredRows, summarize } from '../../metrics/score.js';
import { selectRows } from '../../model/inputs.js';
import type { Model } from '../../model/model.js';
import { predict } from '../../model/predict.js';
import { predictionWidth } from '../../table/target.js';
import type { Evaluation } from '../schemas/evaluation.js';
import type { Curves, Importance } from '../schemas/reports.js';
import { curvesReport, curveStops, rowsForCurves, scoresByRound } from './curves.js';
import { evaluationReport, rowsToEvaluate } from './evaluation.js';
import { importanceReport, rowsToShuffle, type Shuffled, shuffleInputs } from './importance.js';
import { type Labelled, sampleLabelled, sampleRows, selectLabelled } from './sample.js';

/** What one model showed on rows that it did not learn from. Plain data. */
export interface Study {
  readonly predicted?: { readonly rows: Uint32Array; readonly predictions: Float64Array };
  readonly shuffled?: Shuffled;
  readonly curve?: readonly (number | null)[];
}

export interface StudyPlan {
  /** A fold's model, or the model itself on another dataset. */
  readonly model: Model;
  readonly rows: Uint32Array;
  /** How many studies share the budget of rows. */
  readonly among: number;
  readonly seed: number;
  readonly shouldStop?: () => boolean;
}

export type HeldOutReport = 'importance' | 'evaluation' | 'curves';

const FEWEST_ROWS = 50;

/** The reports that measure a model on held-out rows: first a study for each fold, then their sum. */
export class HeldOut {
  readonly stops: number[];
  private readonly metric: Metric;

  constructor(
    private readonly model: Model,
    private readonly labelled: Labelled,
    { spec }: Pick<Metric, 'spec'>,
    private readonly measuredOn: Evaluation['measuredOn'],
  ) {
    this.stops = curveStops(model);
    this.metric = createMetric({ ...spec, threshold: model.threshold });
  }

  study(kinds: readonly HeldOutReport[], { model, rows, among, seed, shouldStop }: StudyPlan): Study {
    const { labelled, metric, stops } = this;
    const wants = (kind: HeldOutReport): boolean =>
      kinds.includes(kind) && rows.length > 0 && !shouldStop?.();
    const share = (most: number): Uint32Array =>
      sampleRows(rows.length, Math.max(Math.ceil(most / among), FEWEST_ROWS)).map((at) => rows[at]);
    const scored = share(rowsToEvaluate(model));
    return {
      predicted: wants('evaluation')
        ? { rows: scored, predictions: predict(model, selectRows(labelled.inputs, scored)) }
        : undefined,
      shuffled: wants('importance')
        ? shuffleInputs(
            model,
            selectLabelled(labelled, share(rowsToShuffle(model))),
            metric,
            seed,
            shouldStop,
          )
        : undefined,
      curve:
        wants('curves') && stops.length > 0
          ? scoresByRound(model, selectLabelled(labelled, share(rowsForCurves(model, stops))), metric, stops)
          : undefined,
    };
  }

  /** Each row once, though repeated folds hold it out several times. */
  predictions(studies: readonly Study[]): NonNullable<Study['predicted']> {
    const width = predictionWidth(this.labelled.target);
    const seen = new Uint8Array(this.labelled.inputs.rowCount);
    const rows: number[] = [];
    const predictions: number[] = [];
    for (const { predicted } of studies) {
      predicted?.rows.forEach((row, at) => {
        if (seen[row]) return;
        seen[row] = 1;
        rows.push(row);
        for (let k = 0; k < width; k++) predictions.push(predicted.predictions[at * width + k]);
      });
    }
    return { rows: Uint32Array.from(rows), predictions: Float64Array.from(predictions) };
  }

  evaluation(studies: readonly Study[]): Evaluation {
    const { rows, predictions } = this.predictions(studies);
    return evaluationReport(
      this.model,
      this.metric,
      scoredRows(this.labelled.target, rows, predictions),
      this.measuredOn,
    );
  }

  importance(studies: readonly Study[]): Importance {
    const shuffled = studies.flatMap((study) => study.shuffled ?? []);
    return {
      measuredOn: this.measuredOn,
      ...importanceReport(this.model, this.labelled, this.metric, shuffled),
    };
  }

  curves(studies: readonly Study[], oobScore?: readonly (number | null)[]): Curves {
    const { model, metric, stops } = this;
    const heldOut = stops.map(
      (_, stage) => summarize(studies.map(({ curve }) => curve?.[stage] ?? null))?.mean ?? null,
    );
    if (this.measuredOn === 'dataset') return curvesReport(model, metric, stops, { testScore: heldOut });
    const trainScore = scoresByRound(
      model,
      sampleLabelled(this.labelled, rowsForCurves(model, stops)),
      metric,
      stops,
    );
    return curvesReport(model, metric, stops, { trainScore, cvScore: heldOut, oobScore });
  }
}
