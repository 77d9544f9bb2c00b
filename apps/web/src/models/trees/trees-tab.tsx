import { formatNumber } from '#charts/format.js';
import { pruned } from '#charts/tree/layout.js';
import { silhouetteChart } from '#charts/tree/silhouette.js';
import { treeChart } from '#charts/tree/tree.js';
import type { Model } from '#contracts/models.js';
import type { TreeNode, TreeView } from '#engine/explain/schemas/tree.js';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useTree } from '../../api/models.js';
import { ChartCard } from '../../ui/chart-view.js';
import { NumberField } from '../../ui/fields.js';
import { Loaded, Outdated } from '../../ui/states.js';
import { useUrlState } from '../../ui/use-url-state.js';
import { CandidateSplits } from './candidate-splits.js';
import { NodeSummary } from './node-summary.js';
import { AlphaSlider, PrunedRerun, PruningPathCard } from './pruning.js';
import { TreeRerun } from './tree-rerun.js';

/** At most 2,047 nodes, which still draw smoothly while the slider moves. */
const LEVELS_LOADED = 10;
const LEVELS_IN_BOXES = 3;
const READABLE_TREE = { max_depth: 6, min_samples_leaf: 5, ccp_alpha: 'path' };

/** From the first listed node down to the one with this id, or to the first alone if there is none. */
function pathTo(nodes: readonly TreeNode[], id: number): TreeNode[] {
  const path: TreeNode[] = [];
  // Parents are listed before their children, so one pass from the end finds them all.
  for (const node of nodes.toReversed()) {
    const isNext = path.length === 0 ? node.id === id : node.left === path[0].id || node.right === path[0].id;
    if (isNext) path.unshift(node);
  }
  return path.length > 0 ? path : [nodes[0]];
}

function Explorer({ model, tree }: { model: Model; tree: TreeView }): VNode {
  const [query, change] = useUrlState();
  // Not in the address: browsers limit how often that may change.
  const [alpha, setAlpha] = useState(0);
  const { path, boxes, silhouette } = useMemo(() => {
    const nodes = pruned(tree.nodes, alpha);
    const standing = new Map(nodes.map((node) => [node.id, node]));
    const path = pathTo(tree.nodes, Number(query.node)).flatMap(({ id }) => standing.get(id) ?? []);
    const selected = path.at(-1)!.id;
    const top = path[Math.max(0, path.length - LEVELS_IN_BOXES - (path.at(-1)!.left === undefined ? 1 : 0))];
    return {
      path,
      boxes: treeChart({ ...tree, nodes }, { top, levels: LEVELS_IN_BOXES, selected }),
      silhouette: silhouetteChart(tree, nodes, selected),
    };
  }, [tree, alpha, query.node]);
  const node = path.at(-1)!;

  const choose = (event: MouseEvent | KeyboardEvent): void => {
    const id = (event.target as Element).closest('[data-node]')?.getAttribute('data-node');
    if (!id || (event instanceof KeyboardEvent && event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    change({ node: id, feature: undefined });
  };
  return (
    <div class="stack" onClick={choose} onKeyDown={choose}>
      <div class="grid">
        <ChartCard chart={silhouette}>
          <AlphaSlider tree={tree} alpha={alpha} onChange={setAlpha} />
          <PrunedRerun model={model} alpha={alpha} />
        </ChartCard>
        {model.reports.includes('pruning-path') && <PruningPathCard model={model} alpha={alpha} />}
      </div>
      <div class="with-aside">
        <ChartCard chart={boxes} />
        <aside>
          <NodeSummary tree={tree} path={path} onOpenBranch={() => change({ root: node.id })} />
        </aside>
      </div>
      {model.datasetId && <CandidateSplits model={model} tree={tree} node={node} />}
    </div>
  );
}

export function TreesTab({ model }: { model: Model }): VNode {
  const [query, change] = useUrlState();
  const [index, root] = [Number(query.tree ?? 0), Number(query.root ?? 0)];
  const tree = useTree(model.id, index, { root, depth: LEVELS_LOADED });
  const start = { root: undefined, node: undefined, feature: undefined };
  return (
    <>
      {(model.treeCount > 1 || root > 0) && (
        <div class="row bottom">
          {model.treeCount > 1 && (
            <NumberField
              label={`Tree, from 0 to ${formatNumber(model.treeCount - 1)}`}
              min={0}
              max={model.treeCount - 1}
              step={1}
              placeholder="0"
              value={query.tree === undefined ? undefined : index}
              onChange={(tree) => change({ ...start, tree })}
            />
          )}
          {root > 0 && <button onClick={() => change(start)}>Back to the root</button>}
          {model.treeCount > 1 && (
            <TreeRerun model={model} params={READABLE_TREE}>
              Train one tree that you can read
            </TreeRerun>
          )}
        </div>
      )}
      <Outdated when={tree.isPlaceholderData}>
        <Loaded query={tree}>{(loaded) => <Explorer key={loaded.tree} model={model} tree={loaded} />}</Loaded>
      </Outdated>
    </>
  );
}
