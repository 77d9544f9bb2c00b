import type { Curves } from '#engine/explain/schemas/reports.js';
import { numberAxis, wholeAxis } from './axes.js';
import type { Chart } from './chart.js';
import { formatNumber, spoken } from './format.js';
import { BLUE, GREEN, GREY, ORANGE } from './palette.js';
import { scoreLabel } from './scores.js';
import { hasValues, hoverMarks, legendOf, seriesMarks, type Series } from './series.js';

type Measure = Exclude<keyof Curves['rounds'][number], 'trees'>;

function byRound(title: string, caption: string, axis: string, series: readonly Series[]): Chart {
  return {
    title,
    caption,
    legend: legendOf(series),
    plot: () => ({
      x: wholeAxis('Rounds of trees'),
      y: numberAxis(axis, { nice: true }),
      marks: [...seriesMarks(series), ...hoverMarks(series, ({ x, y }) => `Round ${+x}: ${formatNumber(y)}`)],
    }),
  };
}

export function curvesCharts(report: Curves): Chart[] {
  const series = (label: string, color: string, measure: Measure): Series => ({
    label,
    color,
    points: report.rounds.map((round) => ({ x: round.trees, y: round[measure] })),
  });
  const scores = byRound(
    `${spoken(report.metric)} as trees are added`,
    'More trees help for as long as the score on held-out rows improves.',
    scoreLabel(report),
    [
      series('Training', GREY, 'trainScore'),
      series('Out of bag', BLUE, 'oobScore'),
      series('Cross-validation', GREEN, 'cvScore'),
      series('Other table', ORANGE, 'testScore'),
    ],
  );
  const votes = [series('Weighted error', ORANGE, 'error'), series('Say in the vote', BLUE, 'say')];
  if (!votes.some(hasValues)) return [scores];
  const caption = 'The fewer mistakes a tree makes on the reweighted rows, the more say it gets.';
  return [scores, byRound("Each round's error and say", caption, 'Error and say', votes)];
}
