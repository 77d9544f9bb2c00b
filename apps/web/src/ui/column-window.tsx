import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SearchBox } from './fields.js';

interface Props<Column> {
  columns: readonly Column[];
  size: number;
  children: (shown: readonly Column[]) => ComponentChildren;
}

/** Shows a few of a table's columns at a time, with a search by name once there are more than fit. */
export function ColumnWindow<Column extends { name: string }>({
  columns,
  size,
  children,
}: Props<Column>): VNode {
  const [search, setSearch] = useState('');
  const [start, setStart] = useState(0);
  const matching = columns.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const end = Math.min(start + size, matching.length);
  const find = (text: string): void => {
    setSearch(text);
    setStart(0);
  };
  return (
    <div class="stack tight">
      {columns.length > size && (
        <div class="row spread">
          <SearchBox label="Find a column" value={search} onChange={find} />
          <div class="row">
            <span class="muted small" role="status">
              {matching.length > 0
                ? `Columns ${start + 1} to ${end} of ${matching.length}`
                : 'No column matches'}
            </span>
            <button type="button" disabled={start === 0} onClick={() => setStart(start - size)}>
              Previous
            </button>
            <button type="button" disabled={end === matching.length} onClick={() => setStart(end)}>
              Next
            </button>
          </div>
        </div>
      )}
      {children(matching.slice(start, end))}
    </div>
  );
}
