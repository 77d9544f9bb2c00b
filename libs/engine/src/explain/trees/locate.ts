import type { TreeMember } from '../../model/member.js';
import type { Model } from '../../model/model.js';
import { treeCount } from '../../model/trees.js';
import { InputError } from '../../table/input-error.js';

export interface Located {
  readonly member: TreeMember;
  /** Counted within the member. */
  readonly tree: number;
  /** Where the tree's nodes start in the member's arrays. */
  readonly root: number;
  readonly size: number;
}

/** A model's trees are numbered from 0, member after member. */
export function locateTree({ members }: Model, number: number, node = 0): Located {
  let tree = number;
  for (const { member } of members) {
    if (member.kind !== 'trees') continue;
    if (tree < treeCount(member.trees)) {
      const root = member.trees.starts[tree];
      const size = member.trees.starts[tree + 1] - root;
      if (node >= size)
        throw new InputError(`Tree ${number} has no node ${node}. Its nodes are 0 to ${size - 1}.`);
      return { member, tree, root, size };
    }
    tree -= treeCount(member.trees);
  }
  throw new InputError(`There is no tree ${number}. This model has ${number - tree}, counted from 0.`);
}
