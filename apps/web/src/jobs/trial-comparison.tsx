import { contendersChart } from '#charts/comparison.js';
import { formatNumber, formatParam, spoken } from '#charts/format.js';
import type { Job } from '#contracts/jobs.js';
import type { Trial } from '#contracts/trials.js';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Card } from '../ui/card.js';
import { ChartView } from '../ui/chart-view.js';
import { DataTable, type TableColumn } from '../ui/data-table.js';

interface Props {
  job: Job;
  trials: readonly Trial[];
  onClear: () => void;
}

const nameOf = (trial: Trial): string => `${spoken(trial.algorithm)} #${trial.id}`;

/** A column for each parameter on which the trials differ. */
function differences(trials: readonly Trial[]): TableColumn<Trial>[] {
  const names = new Set(trials.flatMap(({ params }) => Object.keys(params)));
  return [...names]
    .map((name) => ({
      heading: name,
      cell: ({ params }: Trial) => (name in params ? formatParam(params[name]) : '–'),
    }))
    .filter(({ cell }) => new Set(trials.map(cell)).size > 1);
}

export function TrialComparison({ job: { metric, higherIsBetter }, trials, onClear }: Props): VNode {
  const chart = useMemo(() => {
    const contenders = trials.map((trial) => ({ ...trial, name: nameOf(trial) }));
    return contendersChart('Trials compared', { metric, higherIsBetter }, contenders);
  }, [metric, higherIsBetter, trials]);
  const columns: TableColumn<Trial>[] = [
    { heading: 'Trial', cell: nameOf },
    ...differences(trials),
    { heading: 'Nodes', look: 'number', cell: ({ nodes }) => formatNumber(nodes && Math.round(nodes)) },
  ];
  return (
    <div class="docked">
      <Card title={chart.title} note={chart.caption} actions={<button onClick={onClear}>Clear</button>}>
        <div class="grid">
          <ChartView chart={chart} />
          <DataTable label="Differences" rows={trials} columns={columns} />
        </div>
      </Card>
    </div>
  );
}
