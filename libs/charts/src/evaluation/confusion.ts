import type { ClassEvaluation } from '#engine/explain/schemas/evaluation.js';
import { cell, text, type PlotOptions } from '@observablehq/plot';
import { nameAxis, roomForNames } from '../axes.js';
import { noteOnLeading } from '../bars.js';
import type { Chart } from '../chart.js';
import { formatNumber, formatPercent } from '../format.js';
import { GREEN, ORANGE } from '../palette.js';
import { textWidth } from '../text.js';

const MOST_CLASSES = 50;
const MOST_CLASSES_BESIDE_ANOTHER = 12;
const SMALLEST_CELL = 15;
const LARGEST_CELL = 190;
const SMALLEST_FONT = 8;

/** The indices of the commonest classes, in the report's order. */
export function commonestClasses({ perClass }: ClassEvaluation, most = MOST_CLASSES): number[] {
  const bySupport = [...perClass.keys()].sort((a, b) => perClass[b].support - perClass[a].support);
  return bySupport.slice(0, most).sort((a, b) => a - b);
}

interface Cell {
  readonly row: number;
  readonly column: number;
  readonly label: string;
  readonly share: number;
  readonly title: string;
}

function matrixPlot(names: readonly string[], cells: readonly Cell[], offered: number): PlotOptions {
  const room = roomForNames(names, Math.min(160, offered * 0.28));
  const marginLeft = room + 36;
  const cellWidth = Math.max(
    SMALLEST_CELL,
    Math.min(LARGEST_CELL, (offered - marginLeft - 4) / names.length),
  );
  const upright = room < cellWidth - 2;
  const marginBottom = upright ? 44 : room + 36;
  const widest = Math.max(...cells.map(({ label }) => textWidth(label)));
  const fontSize = Math.min(13, (12 * (cellWidth - 2)) / widest);
  return {
    width: Math.max(offered, marginLeft + cellWidth * names.length + 4),
    height: Math.min(cellWidth, Math.max(22, 240 / names.length)) * names.length + marginBottom + 4,
    marginTop: 4,
    marginLeft,
    marginRight: Math.max(4, offered - marginLeft - cellWidth * names.length),
    marginBottom,
    x: { ...nameAxis('Predicted', names, room), tickRotate: upright ? 0 : -90, padding: 0.05, round: false },
    y: { ...nameAxis('Actual', names, room), padding: 0.05, round: false },
    opacity: { type: 'identity' },
    marks: [
      cell(cells, {
        x: 'column',
        y: 'row',
        fill: ({ row, column }: Cell) => (row === column ? GREEN : ORANGE),
        fillOpacity: ({ share }: Cell) => 0.04 + 0.66 * Math.sqrt(share),
        title: 'title',
        rx: 2,
      }),
      fontSize < SMALLEST_FONT
        ? null
        : text(cells, { x: 'column', y: 'row', text: 'label', fontSize, pointerEvents: 'none' }),
    ],
  };
}

export function confusionChart(report: ClassEvaluation): Chart {
  const shown = commonestClasses(report);
  const names = shown.map((index) => String(report.classes[index]));
  const cells = shown.flatMap((actual, row) => {
    const counts = report.confusion[actual];
    const total = counts.reduce((sum, count) => sum + count, 0);
    return shown.map((predicted, column): Cell => {
      const share = total > 0 ? counts[predicted] / total : 0;
      const count = formatNumber(counts[predicted]);
      const title = `${names[row]} predicted as ${names[column]}: ${count} (${formatPercent(share)})`;
      return { row, column, share, title, label: share > 0 || shown.length <= 5 ? count : '' };
    });
  });
  return {
    title: 'Confusion matrix',
    caption:
      'What the rows of each class were predicted as. A stronger colour is a greater share of that class.' +
      noteOnLeading(shown.length, report.classes.length, 'class', 'classes'),
    legend: [
      { label: 'Right', color: GREEN, symbol: 'square' },
      { label: 'Wrong', color: ORANGE, symbol: 'square' },
    ],
    wide: names.length > MOST_CLASSES_BESIDE_ANOTHER,
    plot: (width) => matrixPlot(names, cells, width),
  };
}
