import { formatCount, formatNumber } from '#charts/format.js';
import { answerText } from '#charts/tree/node-look.js';
import { candidateText, splitsChart } from '#charts/tree/splits.js';
import type { Model } from '#contracts/models.js';
import type { Splits, TreeNode, TreeView } from '#engine/explain/schemas/tree.js';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useSplits } from '../../api/models.js';
import { Card } from '../../ui/card.js';
import { Clamped, DataTable } from '../../ui/data-table.js';
import { SelectField } from '../../ui/fields.js';
import { Report } from '../../ui/report.js';
import { Outdated } from '../../ui/states.js';
import { useUrlState } from '../../ui/use-url-state.js';

const FIRST_ROWS = 8;

function Ranking({ tree, splits }: { tree: TreeView; splits: Splits }): VNode {
  const [count, setCount] = useState(FIRST_ROWS);
  const ranked = splits.items.toSorted((a, b) => a.impurity - b.impurity);
  const side = ({ samples, value }: Splits['items'][number]['left']): string =>
    `${formatCount(samples, 'row')} · ${answerText(tree, value, 70)}`;
  return (
    <Card title="The candidates, best first">
      <DataTable
        label="Candidate splits"
        rows={ranked.slice(0, count)}
        isMarked={({ chosen }) => chosen}
        columns={[
          {
            heading: 'Question',
            look: 'wide',
            cell: (item) => <Clamped text={candidateText(splits, item)} />,
          },
          { heading: 'Impurity', look: 'number', cell: ({ impurity }) => formatNumber(impurity) },
          { heading: 'Yes', cell: ({ left }) => side(left) },
          { heading: 'No', cell: ({ right }) => side(right) },
        ]}
      />
      {count < ranked.length && (
        <div>
          <button onClick={() => setCount(count * 4)}>Show more</button>
        </div>
      )}
    </Card>
  );
}

export function CandidateSplits({
  model,
  tree,
  node,
}: {
  model: Model;
  tree: TreeView;
  node: TreeNode;
}): VNode {
  const names = model.inputs.map(({ name }) => name).filter((name) => name !== model.exposure);
  // A node may ask about a derived feature, and a leaf about nothing.
  const own = node.feature ?? tree.nodes[0].feature ?? names[0];
  const [{ feature = own }, change] = useUrlState();
  const splits = useSplits({ id: model.id, n: tree.tree, node: node.id }, feature);
  return (
    <div class="grid">
      <Report title={`Candidate splits on ${feature}`} query={splits} draw={splitsChart}>
        <SelectField
          label="Column"
          options={[...new Set([own, ...names])]}
          value={feature}
          onChange={(feature) => change({ feature })}
        />
      </Report>
      <Outdated when={splits.isPlaceholderData}>
        {splits.data && <Ranking key={`${node.id} ${feature}`} tree={tree} splits={splits.data} />}
      </Outdated>
    </div>
  );
}
