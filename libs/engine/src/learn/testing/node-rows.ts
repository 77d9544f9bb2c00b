import { goesLeft } from '../../model/route.js';
import { LEAF } from '../../model/trees.js';

/** The rows that reach each node of the first tree, by the model's own routing. */
export function rowsByNode(trees, data) {
  const reached = [Array.from({ length: data.features.rowCount }, (_, row) => row)];
  for (let node = 0; node < trees.starts[1]; node++) {
    if (trees.feature[node] === LEAF) continue;
    const { values } = data.features.columns[trees.feature[node]];
    reached[trees.left[node]] = reached[node].filter((row) => goesLeft(trees, node, values[row]));
    reached[trees.left[node] + 1] = reached[node].filter((row) => !goesLeft(trees, node, values[row]));
  }
  return reached;
}
