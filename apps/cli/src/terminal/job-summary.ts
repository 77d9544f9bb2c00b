import { formatCount, formatNumber, formatParam, formatPercent, spoken } from '#charts/format.js';
import type { Importance, Job, Trial } from '#client/types.js';
import { bar, findingText, heading, printable, tableLines } from './text.js';

const SHOWN_COLUMNS = 15;
const BAR_WIDTH = 16;

export interface JobSummary {
  readonly job: Job;
  readonly leaderboard: readonly Trial[];
  readonly importance?: Importance;
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', heading(title), ...lines.map((line) => `  ${line}`)] : [];
}

function leaderboardLines({ job, leaderboard }: JobSummary): string[] {
  if (leaderboard.length === 0) return [];
  const settings = (trial: Trial): string =>
    trial.error ??
    Object.entries(trial.params)
      .map(([name, value]) => `${name}=${formatParam(value)}`)
      .join(' ');
  const { folds = 0, repeats = 1 } = job.request.cv ?? {};
  const isPartial = (trial: Trial): boolean =>
    trial.status === 'succeeded' && (trial.rowShare < 1 || trial.foldScores.length < folds * repeats);
  const lines = tableLines([
    ['trial', spoken(job.metric), '±', 'algorithm', 'parameters'],
    ...leaderboard.map((trial) => [
      isPartial(trial) ? `${trial.id}*` : trial.id,
      formatNumber(trial.cvScore),
      formatNumber(trial.cvStd, 2),
      trial.algorithm,
      settings(trial),
    ]),
  ]);
  if (leaderboard.some(isPartial)) lines.push('* Tried on only some rows or folds, so it cannot win.');
  const room = (process.stdout.columns || Infinity) - 2;
  return lines.map((line) => (line.length > room ? `${line.slice(0, room - 1)}…` : line));
}

function importanceLines({ features }: Importance): string[] {
  const largest = Math.max(...features.slice(0, SHOWN_COLUMNS).map(({ permutation }) => permutation ?? 0));
  const lines = tableLines([
    ['', 'shuffled', '±', 'gain', 'column'],
    ...features
      .slice(0, SHOWN_COLUMNS)
      .map(({ name, gain, permutation, permutationStd }) => [
        bar(largest > 0 ? (permutation ?? 0) / largest : 0, BAR_WIDTH),
        formatNumber(permutation, 3),
        formatNumber(permutationStd, 2),
        formatPercent(gain),
        name,
      ]),
  ]);
  const hidden = features.length - SHOWN_COLUMNS;
  return hidden > 0 ? [...lines, `and ${formatCount(hidden, 'more column')}`] : lines;
}

function scoreLines({ best, estimate, testScore, baselines }: Job): string[] {
  if (!best) return [];
  const rows = [
    ...baselines.map(({ algorithm, cvScore }) => [spoken(algorithm), formatNumber(cvScore)]),
    [`Best model (${best.algorithm})`, formatNumber(best.cvScore)],
  ];
  if (estimate) {
    const [score, low, high] = [estimate.score, estimate.low, estimate.high].map((value) =>
      formatNumber(value),
    );
    rows.push(['Expected on new data', `${score} (95% interval ${low} to ${high})`]);
  }
  if (testScore !== null) rows.push(['On the test rows', formatNumber(testScore)]);
  return tableLines(rows);
}

export function summaryText(summary: JobSummary): string {
  const { job, importance } = summary;
  const metric = spoken(job.metric);
  const trials = formatCount(job.progress.trialsDone, 'trial');
  return [
    printable(
      `Job ${job.id} on "${job.request.target}": ${job.status}, ${trials}. ${job.error ?? ''}`.trim(),
    ),
    ...section('Leaderboard', leaderboardLines(summary)),
    ...section(`${metric} (${job.higherIsBetter ? 'higher' : 'lower'} is better)`, scoreLines(job)),
    ...section(
      'Findings',
      job.findings.map((finding) => `- ${findingText(finding)}`),
    ),
    ...section(
      `Importance (how much ${metric} worsens when a column is shuffled)`,
      importance ? importanceLines(importance) : [],
    ),
  ].join('\n');
}
