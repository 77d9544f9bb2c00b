import { asLoss, summarize } from '../../metrics/score.js';
import type { Candidate, Trial } from '../search/strategy.js';

export interface FoldResult {
  /** Null where the metric is undefined on the fold. */
  readonly score: number | null;
  readonly trainScore?: number | null;
  /** What `auto` steers by, since the job's own metric may move in steps. */
  readonly smoothLoss?: number | null;
  readonly seconds: number;
  readonly nodes: number;
  readonly rounds: number;
}

/** All that is stored of a trial. A change makes a new record. */
export interface TrialRecord {
  /** From 0, in the order of proposal. */
  readonly number: number;
  readonly candidate: Candidate;
  /** The number of the first trial that shares its fits. */
  readonly group: number;
  /** The prior's seconds for one fold. */
  readonly guess: number;
  readonly status: 'running' | 'succeeded' | 'failed' | 'cancelled';
  /** Null until the fold is done. */
  readonly folds: readonly (FoldResult | null)[];
  readonly error?: string;
  /** Its model, if one was asked for after the job. */
  readonly modelId?: string;
}

export interface Direction {
  readonly higherIsBetter: boolean;
}

/** A trial that has all its folds and a score. */
export interface Ranked {
  readonly record: TrialRecord;
  readonly foldScores: readonly (number | null)[];
  readonly cvScore: number;
  readonly cvStd: number;
  readonly loss: number;
  readonly nodes: number;
}

export function foldScoresOf({ folds }: TrialRecord): (number | null)[] {
  return folds.map((fold) => fold?.score ?? null);
}

/** Over the folds that have one. */
export function foldMean({ folds }: TrialRecord, figure: keyof FoldResult): number | undefined {
  return summarize(folds.map((fold) => fold?.[figure] ?? null))?.mean;
}

export function totalSeconds({ folds }: TrialRecord): number {
  return folds.reduce((sum, fold) => sum + (fold?.seconds ?? 0), 0);
}

/** A trial on part of the rows or folds only scouts. */
export function canWin({ rowShare = 1, foldCount }: Candidate): boolean {
  return rowShare >= 1 && foldCount === undefined;
}

/** A search looks at every trial at every step, but few of them have changed. */
function remembered<Value>(
  compute: (record: TrialRecord, direction: Direction) => Value,
): (record: TrialRecord, direction: Direction) => Value {
  const known = new WeakMap<TrialRecord, Value>();
  return (record, direction) => {
    if (!known.has(record)) known.set(record, compute(record, direction));
    return known.get(record) as Value;
  };
}

export const ranked = remembered((record, direction): Ranked | undefined => {
  if (record.status !== 'succeeded') return undefined;
  const foldScores = foldScoresOf(record);
  const summary = summarize(foldScores);
  if (!summary) return undefined;
  const { mean: cvScore, std: cvStd } = summary;
  return {
    record,
    foldScores,
    cvScore,
    cvStd,
    loss: asLoss(direction, cvScore),
    nodes: foldMean(record, 'nodes') ?? 0,
  };
});

/** The trials that can win, best first; of equals, the earlier. */
export function ranking(records: readonly TrialRecord[], direction: Direction): Ranked[] {
  return records
    .filter(({ candidate }) => canWin(candidate))
    .flatMap((record) => ranked(record, direction) ?? [])
    .sort((a, b) => a.loss - b.loss);
}

/** As a strategy sees it. */
export const asTrial = remembered((record, direction): Trial => ({
  candidate: record.candidate,
  status: record.status === 'cancelled' ? 'failed' : record.status,
  loss: ranked(record, direction) && (foldMean(record, 'smoothLoss') ?? ranked(record, direction)?.loss),
  foldLosses: foldScoresOf(record).map((score) => (score === null ? null : asLoss(direction, score))),
  fitSeconds: totalSeconds(record),
  nodes: foldMean(record, 'nodes'),
  rounds: foldMean(record, 'rounds'),
}));
