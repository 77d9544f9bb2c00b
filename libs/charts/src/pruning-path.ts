import type { PruningPath } from '#contracts/reports.js';
import { ruleX } from '@observablehq/plot';
import { numberAxis, spansDecades, wholeAxis } from './axes.js';
import type { Chart } from './chart.js';
import { formatCount, formatNumber } from './format.js';
import { BLUE, GREEN, GREY, INK, ORANGE } from './palette.js';
import { scoreLabel } from './scores.js';
import { GUIDE, guideEntry, hoverMarks, legendOf, seriesMarks, type Series } from './series.js';

type Step = PruningPath['steps'][number];

/** The step that is in force at an alpha. */
function stepAt({ steps }: PruningPath, alpha: number): Step {
  return steps.findLast((step) => step.alpha <= alpha) ?? steps[0];
}

/** Drawn against leaves, since alpha starts at 0, which a log scale cannot show, and then spans decades. */
export function pruningPathChart(path: PruningPath, currentAlpha?: number): Chart {
  const { steps } = path;
  const series: Series[] = [
    { label: 'Training', color: GREY, points: steps.map((step) => ({ x: step.leaves, y: step.trainScore })) },
    {
      label: 'Cross-validation',
      color: GREEN,
      points: steps.map((step) => ({ x: step.leaves, y: step.cvScore, spread: step.cvStd })),
    },
  ];
  const choices = [
    { name: 'Best', color: ORANGE, step: stepAt(path, path.bestAlpha) },
    { name: 'Simplest as good', color: BLUE, step: stepAt(path, path.simplestAlpha) },
  ];
  const alphaByLeaves = new Map(steps.map(({ leaves, alpha }) => [leaves, alpha]));
  const describe = (leaves: number): string =>
    `${formatCount(leaves, 'leaf', 'leaves')}, α ${formatNumber(alphaByLeaves.get(leaves), 3)}`;
  const logScale = spansDecades([...alphaByLeaves.keys()]);
  return {
    title: 'Pruning path',
    caption:
      'A larger α (ccp_alpha) leaves a smaller tree. The band is ± one standard deviation over the folds.',
    legend: [
      ...legendOf(series),
      ...choices.map(({ name, color, step }) => guideEntry(`${name}: ${describe(step.leaves)}`, color)),
    ],
    plot: () => ({
      x: logScale ? numberAxis('Leaves', { type: 'log' }) : wholeAxis('Leaves'),
      y: numberAxis(scoreLabel(path), { nice: true }),
      marks: [
        ...seriesMarks(series),
        ...choices.map(({ color, step }, index) =>
          ruleX([step.leaves], {
            ...GUIDE,
            stroke: color,
            strokeDasharray: '4 4',
            strokeDashoffset: 4 * index,
          }),
        ),
        currentAlpha === undefined ? null : ruleX([stepAt(path, currentAlpha).leaves], { stroke: INK }),
        ...hoverMarks(series, ({ x, y }) => `${describe(+x)}: ${formatNumber(y)}`),
      ],
    }),
  };
}
