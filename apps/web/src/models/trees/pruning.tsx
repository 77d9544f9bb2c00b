import { formatCount, formatNumber } from '#charts/format.js';
import { pruningPathChart } from '#charts/pruning-path.js';
import { pruned } from '#charts/tree/layout.js';
import type { Model } from '#contracts/models.js';
import type { PruningPath } from '#contracts/reports.js';
import type { TreeView } from '#engine/explain/schemas/tree.js';
import type { VNode } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import { usePruningPath } from '../../api/models.js';
import { Report } from '../../ui/report.js';
import { TreeRerun } from './tree-rerun.js';

interface SliderProps {
  tree: TreeView;
  alpha: number;
  onChange: (alpha: number) => void;
}

/** It stops at each alpha at which the tree loses a branch. */
export function AlphaSlider({ tree, alpha, onChange }: SliderProps): VNode | null {
  const stops = useMemo(
    () =>
      [...new Set([0, ...tree.nodes.map((node) => Math.max(0, node.pruneAlpha ?? 0))])].sort((a, b) => a - b),
    [tree],
  );
  if (stops.length === 1) return null;
  const ends = formatCount((pruned(tree.nodes, alpha).length + 1) / 2, 'leaf', 'leaves');
  const state = `${alpha === 0 ? 'As trained' : `α ${formatNumber(alpha, 3)}`}: ${ends}`;
  return (
    <label class="field">
      <span class="row spread small">
        <span>Drag to prune. The model itself stays as it is.</span>
        <output>
          {state}
          {tree.nodes.length < tree.nodeCount && ' in view'}
        </output>
      </span>
      <input
        type="range"
        max={stops.length - 1}
        aria-valuetext={state}
        value={stops.findLastIndex((stop) => stop <= alpha)}
        onInput={(event) => onChange(stops[event.currentTarget.valueAsNumber])}
      />
    </label>
  );
}

const trainedAlpha = ({ params }: Model): number => Number(params.ccp_alpha ?? 0);

/** A model holds no branch that training pruned, so only another job can show those, or keep a smaller tree. */
export function PrunedRerun({ model, alpha }: { model: Model; alpha: number }): VNode | null {
  if (model.algorithm !== 'tree' || (alpha === 0 && trainedAlpha(model) === 0)) return null;
  return (
    <div>
      <TreeRerun model={model} params={{ ...model.params, ccp_alpha: alpha }}>
        {alpha > 0 ? 'Train it at this α' : 'Train it unpruned'}
      </TreeRerun>
    </div>
  );
}

export function PruningPathCard({ model, alpha }: { model: Model; alpha: number }): VNode {
  const trainedAt = trainedAlpha(model);
  const draw = useCallback(
    (path: PruningPath) => pruningPathChart(path, Math.max(alpha, trainedAt)),
    [alpha, trainedAt],
  );
  return <Report title="Pruning path" query={usePruningPath(model.id)} draw={draw} />;
}
