import type { TreeNode, TreeView } from '#engine/explain/schemas/tree.js';
import type { RenderFunction } from '@observablehq/plot';
import type { LegendEntry } from '../chart.js';
import { formatCount, formatNumber, formatPercent } from '../format.js';
import { shortenerOf, type Shortener } from '../names.js';
import { BLUE, ORANGE, seriesColor } from '../palette.js';
import type { Placed } from './layout.js';

const MOST_CLASSES_IN_LEGEND = 30;

/** One for each tree, which has a label to shorten for every node. */
const classShorteners = new WeakMap<TreeView['classes'], Shortener>();

function likeliest(shares: readonly number[]): number {
  return shares.indexOf(Math.max(...shares));
}

/** What a node would answer as a leaf. `room` is for a class's name, in pixels. */
export function answerText({ classes }: TreeView, value: TreeNode['value'], room = Infinity): string {
  if (typeof value === 'number') return formatNumber(value);
  const best = likeliest(value);
  const short = classShorteners.get(classes) ?? shortenerOf(classes.map(String));
  classShorteners.set(classes, short);
  return `${short(String(classes[best]), room)} ${formatPercent(value[best])}`;
}

export function describeNode(tree: TreeView, { question, samples, value }: TreeNode): string {
  return `${question ?? 'Leaf'}: ${formatCount(samples, 'row')}, answer ${answerText(tree, value)}`;
}

export interface Shading {
  readonly legend: LegendEntry[];
  color(this: void, placed: Placed): string;
  /** From 0 to 1. */
  strength(this: void, placed: Placed): number;
}

/** Classes by colour and purity; numbers by how far they lie from the first node's. */
export function shadingOf(tree: TreeView, drawn: readonly Placed[]): Shading {
  const middle = tree.nodes[0].value;
  if (typeof middle === 'number') {
    const offset = ({ node }: Placed): number => (node.value as number) - middle;
    const furthest = drawn.reduce((most, placed) => Math.max(most, Math.abs(offset(placed))), 0);
    return {
      legend: [
        { label: `Below ${formatNumber(middle)}`, color: BLUE, symbol: 'square' },
        { label: `Above ${formatNumber(middle)}`, color: ORANGE, symbol: 'square' },
      ],
      color: (placed) => (offset(placed) < 0 ? BLUE : ORANGE),
      strength: (placed) => Math.abs(offset(placed)) / (furthest || 1),
    };
  }
  const classOf = ({ node }: Placed): number => likeliest(node.value as number[]);
  const present = [...new Set(drawn.map(classOf))].sort((a, b) => a - b).slice(0, MOST_CLASSES_IN_LEGEND);
  return {
    legend: present.map((at) => ({
      label: String(tree.classes[at]),
      color: seriesColor(at),
      symbol: 'square',
    })),
    color: (placed) => seriesColor(classOf(placed)),
    strength: ({ node }) => Math.max(...(node.value as number[])) ** 2,
  };
}

/** Marks each shape with its node's id, by which a page can tell what was clicked. */
export function tagNodes(drawn: readonly Placed[], more: Record<string, string> = {}): RenderFunction {
  return (index, scales, values, dimensions, context, next) => {
    const group = next!(index, scales, values, dimensions, context)!;
    index.forEach((at, child) => {
      const attributes = { ...more, 'data-node': String(drawn[at].node.id) };
      for (const [name, value] of Object.entries(attributes)) group.children[child].setAttribute(name, value);
    });
    return group;
  };
}
