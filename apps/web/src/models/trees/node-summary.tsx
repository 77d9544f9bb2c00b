import { formatNumber, formatPercent } from '#charts/format.js';
import type { TreeNode, TreeView } from '#engine/explain/schemas/tree.js';
import type { VNode } from 'preact';
import { Card } from '../../ui/card.js';
import { Clamped } from '../../ui/data-table.js';
import { Facts } from '../../ui/facts.js';
import { Shares } from '../shares.js';

interface Props {
  tree: TreeView;
  /** From the first listed node to the chosen one. */
  path: readonly TreeNode[];
  onOpenBranch: () => void;
}

export function NodeSummary({ tree, path, onOpenBranch }: Props): VNode {
  const node = path.at(-1)!;
  const { value } = node;
  const goesOnUnlisted = node.left !== undefined && !tree.nodes.some(({ id }) => id === node.left);
  const share =
    node.depth > 0 && path[0].depth === 0 ? ` (${formatPercent(node.samples / path[0].samples)})` : '';
  return (
    <Card
      title={`${node.left === undefined ? 'Leaf' : 'Node'} ${node.id}`}
      note={node.depth === 0 && 'Choose any node to see its rows.'}
    >
      <Facts
        facts={[
          ['Rows', formatNumber(node.samples) + share],
          ['Answer', typeof value === 'number' && formatNumber(value)],
          ['Impurity', formatNumber(node.impurity)],
          ['Asks', node.question],
        ]}
      />
      {Array.isArray(value) && (
        <Shares shares={value.map((part, index) => [String(tree.classes[index]), part])} />
      )}
      {path.length > 1 && (
        <>
          <h3>How rows get here</h3>
          <ol class="trail" start={path[0].depth + 1}>
            {path.slice(0, -1).map(({ id, question = '', left }, step) => (
              <li key={id}>
                <button class="link" data-node={id}>
                  <Clamped text={question} />
                </button>{' '}
                <strong>{left === path[step + 1].id ? 'yes' : 'no'}</strong>
              </li>
            ))}
          </ol>
        </>
      )}
      {goesOnUnlisted && <button onClick={onOpenBranch}>Follow this branch further</button>}
    </Card>
  );
}
