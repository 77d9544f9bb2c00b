import type { TreeNode, TreeView } from '#engine/explain/schemas/tree.js';
import { dot, link, type Markish } from '@observablehq/plot';
import { wholeAxis } from '../axes.js';
import type { Chart } from '../chart.js';
import { GREY, INK } from '../palette.js';
import { layOut, type Placed } from './layout.js';
import { describeNode, shadingOf, tagNodes } from './node-look.js';

const depthOf = ({ node }: Placed): number => node.depth;

/** Every listed node as a dot. Branches that are not among `kept` stay in place, faintly. */
export function silhouetteChart(tree: TreeView, kept: readonly TreeNode[], selected: number): Chart {
  const all = layOut(tree.nodes, tree.nodes[0], Infinity);
  const keptIds = new Set(kept.map(({ id }) => id));
  const standing = all.filter(({ node }) => keptIds.has(node.id));
  const cut = all.filter(({ node }) => !keptIds.has(node.id));
  const { color } = shadingOf(tree, all);
  const size = ({ node }: Placed): number => Math.sqrt(node.weight / all[0].node.weight);
  const branches = (children: readonly Placed[], strokeOpacity: number): Markish =>
    link(children, {
      x1: ({ parent }: Placed) => parent?.slot,
      y1: ({ parent }: Placed) => parent?.node.depth,
      x2: 'slot',
      y2: depthOf,
      curve: 'bump-y',
      stroke: GREY,
      strokeOpacity,
      strokeWidth: (placed: Placed) => 0.6 + 4 * size(placed),
    });
  const radius = (placed: Placed): number => (all.length > 500 ? 1.5 : 2.5) + 6 * size(placed);
  const chosen = standing.filter(({ node }) => node.id === selected);
  return {
    title: 'The shape of the tree',
    caption: 'A larger dot holds more rows. Yes leads left.',
    plot: () => ({
      height: 250,
      marginTop: 16,
      marginBottom: 12,
      marginLeft: 44,
      x: { axis: null, inset: 12 },
      y: { ...wholeAxis('Depth'), reverse: true, grid: false },
      r: { type: 'identity' },
      marks: [
        branches(cut, 0.12),
        branches(standing, 0.65),
        dot(standing, {
          x: 'slot',
          y: depthOf,
          r: radius,
          fill: color,
          title: ({ node }: Placed) => describeNode(tree, node),
          render: tagNodes(standing),
        }),
        dot(chosen, { x: 'slot', y: depthOf, r: (placed: Placed) => radius(placed) + 3, stroke: INK }),
      ],
    }),
  };
}
