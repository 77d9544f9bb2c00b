import type { TreeMember } from '../../model/member.js';
import { roundDivisor } from '../../model/predict-member.js';
import { TooLargeError } from '../../table/input-error.js';
import type { FeatureTensors } from './features.js';
import type { Graph, Tensor } from './graph.js';
import type { Attribute } from './messages.js';
import { visitNodes } from './tree-nodes.js';

/** A node takes at least 24 bytes, and a Protocol Buffers message holds 2 GiB. */
const MOST_NODES = 2 ** 31 / 24;

export function tooLargeForOnnx(): TooLargeError {
  return new TooLargeError(
    'This model is past the 2 GiB that an ONNX file can hold. Download another format, or set search.maxNodes.',
  );
}

/**
 * [N, raw scores], without the base. ONNX Runtime compares and sums in float64 when given doubles, and
 * rounds the sum to float32. The division comes after that, so that counts of votes stay exact.
 * @param zeros [N, 1]
 */
export function treeScores(
  graph: Graph,
  member: TreeMember,
  featureOf: FeatureTensors,
  zeros: Tensor,
): Tensor {
  const { attributes, features } = ensembleAttributes(member);
  const matrix = graph.node('Concat', [zeros, ...features.map(featureOf)], { axis: 1 });
  const sums = graph.node('TreeEnsembleRegressor', [matrix], attributes);
  return graph.apply(graph.cast(sums, 'double'), '/', roundDivisor(member));
}

/** `features` are the matrix's columns from the second on. The first is there for trees with no split. */
function ensembleAttributes(member: TreeMember): {
  attributes: Record<string, Attribute>;
  features: number[];
} {
  let nodeCount = 0;
  let weightCount = 0;
  visitNodes(member, { node: () => nodeCount++, weight: () => weightCount++ });
  if (nodeCount > MOST_NODES) throw tooLargeForOnnx();

  const integers = (arrays: number, length: number): Int32Array[] =>
    Array.from({ length: arrays }, () => new Int32Array(length));
  const [trees, ids, columns, missingLeft, left, right] = integers(6, nodeCount);
  const [leafTrees, leafIds, scores] = integers(3, weightCount);
  const thresholds = new Float64Array(nodeCount);
  const weights = new Float64Array(weightCount);
  const modes: string[] = [];
  const columnOf = new Map<number, number>();
  let filled = 0;
  visitNodes(member, {
    node(tree, id, question) {
      const at = modes.push(question ? 'BRANCH_LEQ' : 'LEAF') - 1;
      trees[at] = tree;
      ids[at] = id;
      if (!question) return;
      columns[at] = columnOf.get(question.feature) ?? columnOf.size + 1;
      columnOf.set(question.feature, columns[at]);
      thresholds[at] = question.threshold;
      missingLeft[at] = Number(question.missingLeft);
      left[at] = question.left;
      right[at] = question.right;
    },
    weight(tree, id, score, weight) {
      leafTrees[filled] = tree;
      leafIds[filled] = id;
      scores[filled] = score;
      weights[filled++] = weight;
    },
  });

  return {
    features: [...columnOf.keys()],
    attributes: {
      n_targets: member.base.length,
      nodes_treeids: trees,
      nodes_nodeids: ids,
      nodes_modes: modes,
      nodes_featureids: columns,
      nodes_values_as_tensor: { tensor: thresholds },
      nodes_missing_value_tracks_true: missingLeft,
      nodes_truenodeids: left,
      nodes_falsenodeids: right,
      target_treeids: leafTrees,
      target_nodeids: leafIds,
      target_ids: scores,
      target_weights_as_tensor: { tensor: weights },
    },
  };
}
