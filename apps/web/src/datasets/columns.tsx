import { formatCount } from '#charts/format.js';
import type { UploadOptions } from '#client/types.js';
import type { Dataset } from '#contracts/datasets.js';
import type { ColumnType } from '#engine/table/table.js';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useRows, type Row } from '../api/datasets.js';
import { Card } from '../ui/card.js';
import { ColumnWindow } from '../ui/column-window.js';
import { Clipped, DataTable, type TableColumn } from '../ui/data-table.js';
import { Paged } from '../ui/paged.js';
import { Problem } from '../ui/states.js';
import { ColumnCard } from './column-card.js';
import { useReread } from './use-reread.js';

const COLUMNS_AT_A_TIME = 24;
type Corrections = ReadonlyMap<string, ColumnType>;

function withTypes(options: UploadOptions, corrections: Corrections): UploadOptions {
  const named = (type: ColumnType, before: readonly string[] = []): string[] => [
    ...before.filter((name) => !corrections.has(name)),
    ...[...corrections.keys()].filter((name) => corrections.get(name) === type),
  ];
  return {
    ...options,
    numeric: named('number', options.numeric),
    categorical: named('category', options.categorical),
    datetime: named('datetime', options.datetime),
  };
}

export function cellText(value: unknown): string {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' ? value : '';
}

function previewColumn({ name, type }: Dataset['columns'][number]): TableColumn<Row> {
  const text = (row: Row): string =>
    type === 'datetime' ? cellText(row[name]).replace('T00:00:00Z', '') : cellText(row[name]);
  return {
    heading: name,
    look: type === 'number' ? 'number' : undefined,
    cell: (row) => (row[name] === null ? <em class="muted">missing</em> : <Clipped text={text(row)} />),
  };
}

export function Columns({ dataset }: { dataset: Dataset }): VNode {
  const rows = useRows(dataset.id);
  const reread = useReread(dataset);
  const [corrections, setCorrections] = useState<Corrections>(new Map());
  const correct = ({ name, type }: Dataset['columns'][number], wanted: ColumnType): void => {
    const next = new Map(corrections).set(name, wanted);
    if (wanted === type) next.delete(name);
    setCorrections(next);
  };
  return (
    <>
      <ColumnWindow columns={dataset.columns} size={COLUMNS_AT_A_TIME}>
        {(shown) => (
          <div class="stack">
            <section class="profiles" aria-label="Columns">
              {shown.map((column) => (
                <ColumnCard
                  key={column.name}
                  column={column}
                  rowCount={dataset.rowCount}
                  type={corrections.get(column.name) ?? column.type}
                  onType={(type) => correct(column, type)}
                />
              ))}
            </section>
            <Card title="The first rows" note="As they were read.">
              <Paged query={rows} empty={null}>
                {(items) => <DataTable label="Rows" rows={items} columns={shown.map(previewColumn)} />}
              </Paged>
            </Card>
          </div>
        )}
      </ColumnWindow>
      {corrections.size > 0 && (
        <div class="docked">
          <div class="card">
            <div class="row spread">
              <p role="status">You changed the type of {formatCount(corrections.size, 'column')}.</p>
              <div class="row">
                <button onClick={() => setCorrections(new Map())}>Undo</button>
                <button
                  class="primary"
                  disabled={reread.isPending}
                  onClick={() => reread.mutate(withTypes(dataset.options, corrections))}
                >
                  Read it with these types
                </button>
              </div>
            </div>
            <Problem error={reread.error} />
          </div>
        </div>
      )}
    </>
  );
}
