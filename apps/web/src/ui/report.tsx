import type { Chart } from '#charts/chart.js';
import type { UseQueryResult } from '@tanstack/preact-query';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { ChartCard } from './chart-view.js';
import { Loaded, Outdated } from './states.js';

interface Props<Data> {
  /** What stands over the card until there is a chart. */
  title: string;
  query: UseQueryResult<Data>;
  /** The same function each time, or the charts are drawn again at every render. */
  draw: (data: Data) => Chart | Chart[];
  children?: ComponentChildren;
}

/** A report's charts, as a card each. */
export function Report<Data>({ title, query, draw, children }: Props<Data>): VNode {
  const { data } = query;
  const [first, ...others] = useMemo(() => (data === undefined ? [] : [draw(data)].flat()), [data, draw]);
  // The first card is there throughout, so that its controls keep the focus when the chart arrives.
  return (
    <Outdated when={query.isPlaceholderData}>
      <ChartCard chart={first} title={title}>
        <Loaded query={query} waiting="Working it out…">
          {() => null}
        </Loaded>
        {children}
      </ChartCard>
      {others.map((chart, index) => (
        <ChartCard key={index} chart={chart} />
      ))}
    </Outdated>
  );
}
