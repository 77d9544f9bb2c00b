import type { Chart } from '#charts/chart.js';
import { asSvg, drawChart } from '#charts/draw.js';
import { writeSheet } from '#charts/sheet.js';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { saveFile } from './save-file.js';

/** A chart alone, drawn again whenever its width changes. */
export function ChartView({ chart }: { chart: Chart }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry.contentRect.width)));
    observer.observe(holder.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const element = holder.current!;
    const focusedNode = element.querySelector(':focus')?.getAttribute('data-node');
    element.replaceChildren(asSvg(document, drawChart(document, chart, width), chart.title));
    // A tree is drawn anew when a node is chosen, and the keyboard must not lose its place.
    if (focusedNode) element.querySelector<SVGElement>(`[data-node="${focusedNode}"]`)?.focus();
  }, [chart, width]);
  return <div class="chart" ref={holder} />;
}

function saveChart(chart: Chart): void {
  const xml = new DOMParser().parseFromString('<svg/>', 'image/svg+xml');
  saveFile(new Blob([writeSheet(xml, [chart])], { type: 'image/svg+xml' }), `${chart.title}.svg`);
}

interface CardProps {
  chart?: Chart;
  /** What stands over the card until there is a chart. */
  title?: string;
  children?: ComponentChildren;
}

export function ChartCard({ chart, title, children }: CardProps): VNode {
  return (
    <figure class={chart?.wide ? 'card wide' : 'card'}>
      <figcaption>
        <h2>{chart?.title ?? title}</h2>
        {chart && (
          <>
            <button class="quiet" aria-label={`Save as SVG: ${chart.title}`} onClick={() => saveChart(chart)}>
              SVG
            </button>
            <p class="muted small">{chart.caption}</p>
          </>
        )}
      </figcaption>
      {chart && <ChartView chart={chart} />}
      {children}
    </figure>
  );
}
