import type { TreeNode } from '#engine/explain/schemas/tree.js';

export interface Placed {
  readonly node: TreeNode;
  readonly parent?: Placed;
  /** Counted from the first node drawn. */
  readonly level: number;
  /** The ends of branches stand at 0, 1, 2 and so on; a parent, midway between its children. */
  slot: number;
  /** Nothing is drawn below it, whether or not the tree goes on. */
  isEnd: boolean;
}

/** Lays out `top` and what is listed below it, for at most `levels` further levels. */
export function layOut(nodes: readonly TreeNode[], top: TreeNode, levels: number): Placed[] {
  const byId = new Map<number | undefined, TreeNode>(nodes.map((node) => [node.id, node]));
  const placed: Placed[] = [];
  let ends = 0;
  const place = (node: TreeNode, level: number, parent?: Placed): number => {
    const self: Placed = { node, parent, level, slot: 0, isEnd: false };
    placed.push(self);
    const [left, right] = [byId.get(node.left), byId.get(node.right)];
    if (left && right && level < levels) {
      self.slot = (place(left, level + 1, self) + place(right, level + 1, self)) / 2;
    } else {
      [self.slot, self.isEnd] = [ends++, true];
    }
    return self.slot;
  };
  place(top, 0);
  return placed;
}

/** The nodes that remain at a ccp_alpha. As in training, 0 prunes nothing. */
export function pruned(nodes: readonly TreeNode[], alpha: number): TreeNode[] {
  const reached = new Set<number | undefined>([nodes[0].id]);
  return nodes.flatMap((node) => {
    if (!reached.has(node.id)) return [];
    if (alpha > 0 && alpha >= (node.pruneAlpha ?? Infinity)) {
      const { id, depth, samples, weight, impurity, value } = node;
      return [{ id, depth, samples, weight, impurity, value }];
    }
    reached.add(node.left).add(node.right);
    return [node];
  });
}
