import type { TreeNode, TreeView } from '#engine/explain/schemas/tree.js';
import { link, rect, text, type Markish, type PlotOptions } from '@observablehq/plot';
import type { Chart } from '../chart.js';
import { formatCount } from '../format.js';
import { shortenerOf, type Shortener } from '../names.js';
import { GREY, INK } from '../palette.js';
import { shorten, textWidth } from '../text.js';
import { layOut, type Placed } from './layout.js';
import { answerText, describeNode, shadingOf, tagNodes, type Shading } from './node-look.js';

const LINE_HEIGHT = 16;
const BOX_PADDING = 6;
const ROW_GAP = 8;
const GAP = 34;
const NARROWEST_BOX = 156;
const WIDEST_BOX = 260;
const MOST_ENDS = 128;
const MOST_LEVELS = 30;

export interface TreeOptions {
  /** The first node to draw; the first listed by default. */
  readonly top?: TreeNode;
  readonly levels?: number;
  /** With it, the boxes are buttons, and the drawing tries to fit the width on offer. */
  readonly selected?: number;
}

/** As many levels as make a drawing of a size that can still be read. */
function layOutReadably(
  tree: TreeView,
  { top = tree.nodes[0], levels = MOST_LEVELS }: TreeOptions,
): Placed[] {
  let drawn = layOut(tree.nodes, top, 0);
  for (let level = 1; level <= levels; level++) {
    const deeper = layOut(tree.nodes, top, level);
    if (deeper.length > 2 * MOST_ENDS || deeper.length === drawn.length) break;
    drawn = deeper;
  }
  return drawn;
}

function partsOf({ question = '', feature = '' }: TreeNode): [name: string, test: string] {
  const name = question.startsWith(feature) ? feature : '';
  return [name, question.slice(name.length).replace(/^ <= /, ' ≤ ')];
}

/** A question that does not fit gives its name and its comparison a line each. */
function headingOf(tree: TreeView, node: TreeNode, room: number, short: Shortener): string[] {
  if (node.question === undefined) return [answerText(tree, node.value, room - 50)];
  const [name, test] = partsOf(node);
  if (name === '' || textWidth(name + test) <= room) return [shorten(name + test, room)];
  return [short(name, room), shorten(test.trimStart(), room)];
}

function footOf(tree: TreeView, { question, samples, value }: TreeNode, room: number): string {
  const rows = formatCount(samples, 'row');
  if (question === undefined) return rows;
  const brief = `${rows} · ${answerText(tree, value, Math.max(24, room - textWidth(`${rows} · 99.9%`)))}`;
  return textWidth(brief) * 0.9 <= room ? brief : rows;
}

function treePlot(
  tree: TreeView,
  drawn: Placed[],
  shading: Shading,
  width: number,
  selected?: number,
): PlotOptions {
  const short = shortenerOf(drawn.flatMap(({ node }) => node.feature ?? []));
  const columns = Math.max(...drawn.map(({ level }) => level)) + 1;
  const linesOf = ({ node }: Placed, room: number): string[] => [
    ...headingOf(tree, node, room, short),
    footOf(tree, node, room),
  ];
  const wanted = Math.max(...drawn.flatMap((placed) => linesOf(placed, Infinity).map(textWidth))) + 20;
  const fitting = selected === undefined ? Infinity : Math.floor((width + GAP - 24) / columns) - GAP;
  const box = Math.max(NARROWEST_BOX, Math.min(WIDEST_BOX, wanted, fitting));
  const lines = drawn.map((placed) => linesOf(placed, box - 12));
  const boxHeight = Math.max(...lines.map(({ length }) => length)) * LINE_HEIGHT + 2 * BOX_PADDING;
  const rowHeight = boxHeight + ROW_GAP;
  const left = ({ level }: Placed): number => 2 + level * (box + GAP);
  const right = (placed: Placed): number => left(placed) + box;
  const middle = ({ slot }: Placed): number => (slot + 0.5) * rowHeight;
  const children = drawn.filter(({ parent }) => parent);
  const goingOn = drawn.filter(({ isEnd, node }) => isEnd && node.left !== undefined);
  const isYes = ({ node, parent }: Placed): boolean => parent?.node.left === node.id;
  const texts = lines.flatMap((own, index) =>
    own.map((words, line) => ({
      x: left(drawn[index]) + box / 2,
      y: middle(drawn[index]) + (line - (own.length - 1) / 2) * LINE_HEIGHT,
      words,
      isFoot: line === own.length - 1,
    })),
  );
  const write = (isFoot: boolean): Markish =>
    text(
      texts.filter((line) => line.isFoot === isFoot),
      {
        x: 'x',
        y: 'y',
        text: 'words',
        pointerEvents: 'none',
        ...(isFoot ? { fillOpacity: 0.8, fontSize: 11 } : { fontWeight: 600, fontSize: 11.5 }),
      },
    );
  return {
    width: Math.max(width, columns * (box + GAP) - GAP + 24),
    height: drawn.filter(({ isEnd }) => isEnd).length * rowHeight,
    marginTop: 0,
    marginBottom: 0,
    x: { type: 'identity', axis: null },
    y: { type: 'identity', axis: null },
    opacity: { type: 'identity' },
    marks: [
      link(children, {
        x1: ({ parent }: Placed) => right(parent!),
        y1: ({ parent }: Placed) => middle(parent!),
        x2: left,
        y2: middle,
        curve: 'bump-x',
        stroke: GREY,
        strokeOpacity: 0.55,
        strokeWidth: ({ node }: Placed) => 1 + (7 * node.weight) / drawn[0].node.weight,
      }),
      text(children, {
        x: (placed: Placed) => left(placed) - 4,
        y: (placed: Placed) => middle(placed) + (isYes(placed) ? -11 : 11),
        text: (placed: Placed) => (isYes(placed) ? 'yes' : 'no'),
        textAnchor: 'end',
        fontSize: 10,
        fillOpacity: 0.75,
      }),
      rect(drawn, {
        x1: left,
        x2: right,
        y1: (placed: Placed) => middle(placed) - boxHeight / 2,
        y2: (placed: Placed) => middle(placed) + boxHeight / 2,
        rx: 7,
        fill: shading.color,
        fillOpacity: (placed: Placed) => 0.05 + 0.35 * shading.strength(placed),
        stroke: (placed: Placed) => (placed.node.id === selected ? INK : shading.color(placed)),
        strokeWidth: ({ node }: Placed) => (node.id === selected ? 2.5 : 1),
        title: ({ node }: Placed) => describeNode(tree, node),
        render: tagNodes(drawn, selected === undefined ? {} : { role: 'button', tabindex: '0' }),
      }),
      write(false),
      write(true),
      text(goingOn, { x: right, y: middle, text: () => '…', dx: 12 }),
    ],
  };
}

/** From left to right, which leaves room for long questions however many leaves there are. */
export function treeChart(tree: TreeView, options: TreeOptions = {}): Chart {
  const drawn = layOutReadably(tree, options);
  const shading = shadingOf(tree, drawn);
  const subject = tree.class === undefined ? tree.target : `“${tree.class}”`;
  const partial = `It shows ${drawn.length} of ${formatCount(tree.nodeCount, 'node')}; “…” marks a branch that goes on.`;
  return {
    title: tree.treeCount > 1 ? `Tree ${tree.tree} for ${subject}` : `The tree for ${subject}`,
    caption: [
      'Each box has its question, its training rows and its answer. Yes leads up.',
      tree.algorithm === 'boosting' ? 'An answer is a step on the raw score.' : '',
      drawn.length < tree.nodeCount ? partial : '',
    ]
      .filter(Boolean)
      .join(' '),
    legend: shading.legend,
    plot: (width) => treePlot(tree, drawn, shading, width, options.selected),
  };
}
