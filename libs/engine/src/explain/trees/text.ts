import type { TreeNode, TreeView } from '../schemas/tree.js';

const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');
const brief = (value: number): number => Number(value.toPrecision(6));

function answerOf({ classes }: TreeView, { value }: TreeNode): string {
  if (typeof value === 'number') return String(brief(value));
  const likeliest = value.indexOf(Math.max(...value));
  return `${classes[likeliest]}, ${(100 * value[likeliest]).toFixed(1)}%`;
}

function label(tree: TreeView, node: TreeNode): string {
  const rows = `${node.samples} ${node.samples === 1 ? 'row' : 'rows'}`;
  if (node.question === undefined) return oneLine(`${answerOf(tree, node)} (${rows})`);
  return oneLine(`${node.question}? (${rows}; missing: ${node.missing === 'left' ? 'yes' : 'no'})`);
}

/** Indented questions, with each answer on a line of its own. */
export function treeText(tree: TreeView): string {
  const byId = new Map(tree.nodes.map((node) => [node.id, node]));
  const lines: string[] = [];
  const waiting = [{ node: tree.nodes[0], side: '' }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, side } = next;
    const [yes, no] = [node.left, node.right].map((id) => byId.get(id ?? -1));
    const unlisted = node.question !== undefined && !yes ? ` … node ${node.id}` : '';
    lines.push(`${'  '.repeat(node.depth - tree.nodes[0].depth)}${side}${label(tree, node)}${unlisted}\n`);
    if (yes && no) waiting.push({ node: no, side: 'no: ' }, { node: yes, side: 'yes: ' });
  }
  return lines.join('');
}

/** For Graphviz. */
export function treeDot(tree: TreeView): string {
  const listed = new Set(tree.nodes.map(({ id }) => id));
  const lines = tree.nodes.flatMap((node) => [
    `  ${node.id} [label="${label(tree, node).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}"];`,
    ...(listed.has(node.left ?? -1)
      ? [`  ${node.id} -> ${node.left} [label="yes"];`, `  ${node.id} -> ${node.right} [label="no"];`]
      : []),
  ]);
  return `digraph tree {\n  node [shape=box, style=rounded];\n${lines.join('\n')}\n}\n`;
}
