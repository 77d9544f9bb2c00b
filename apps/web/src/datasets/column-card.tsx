import { formatNumber, formatPercent } from '#charts/format.js';
import { profileChart } from '#charts/profile.js';
import type { ColumnProfile } from '#engine/table/profile.js';
import type { ColumnType } from '#engine/table/table.js';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { ChartView } from '../ui/chart-view.js';

const TYPE_NAMES: Record<ColumnType, string> = {
  number: 'Number',
  category: 'Category',
  datetime: 'Date',
  text: 'Text',
};

interface Props {
  column: ColumnProfile;
  rowCount: number;
  /** The type that is chosen, which the column may not have yet. */
  type: ColumnType;
  onType: (type: ColumnType) => void;
}

export function ColumnCard({ column, rowCount, type, onType }: Props): VNode {
  const chart = useMemo(() => profileChart(column), [column]);
  const notes = [
    `${formatNumber(column.distinct)} distinct`,
    column.missing > 0 && `${formatPercent(column.missing / rowCount)} missing`,
    column.identifier && 'only names the rows',
  ];
  // Text is what is left when nothing else fits, so it cannot be chosen.
  const types = Object.entries(TYPE_NAMES).filter(([name]) => name !== 'text' || column.type === 'text');
  return (
    <article class="card">
      <h3 title={column.name}>{column.name}</h3>
      <div class="about">
        <p class="muted small">{notes.filter(Boolean).join(' · ')}</p>
        <select
          class="compact"
          aria-label={`Type of ${column.name}`}
          value={type}
          onChange={(event) => onType(event.currentTarget.value as ColumnType)}
        >
          {types.map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      </div>
      {column.distinct > 0 && <ChartView chart={chart} />}
    </article>
  );
}
