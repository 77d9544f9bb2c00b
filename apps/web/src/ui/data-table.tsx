import type { ComponentChildren, VNode } from 'preact';

export interface TableColumn<Row> {
  heading: string;
  cell: (row: Row) => ComponentChildren;
  /** `wide` takes the spare width, and wraps. */
  look?: 'number' | 'wide';
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly TableColumn<Row>[];
  keyOf?: (row: Row) => string;
  isMarked?: (row: Row) => boolean;
}

export function DataTable<Row>({ label, rows, columns, keyOf, isMarked }: Props<Row>): VNode {
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label={label}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ heading, look }, index) => (
              <th key={index} scope="col" class={look}>
                <Clipped text={heading} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr key={keyOf?.(row) ?? position} class={isMarked?.(row) ? 'marked' : undefined}>
              {columns.map(({ cell, look }, index) => (
                <td key={index} class={look}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Users' text of any length, on one line. */
export function Clipped({ text }: { text: string }): VNode {
  return (
    <span class="clipped" title={text}>
      {text}
    </span>
  );
}

/** The same on a few lines. */
export function Clamped({ text }: { text: string }): VNode {
  return (
    <span class="clamped" title={text}>
      {text}
    </span>
  );
}
