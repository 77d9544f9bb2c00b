import { formatNumber, formatParam, spoken } from '#charts/format.js';
import type { VNode } from 'preact';

export function Status({ status }: { status: string }): VNode {
  return <span class={`badge ${status}`}>{status === 'succeeded' ? 'Done' : spoken(status)}</span>;
}

export function Params({ params }: { params: Readonly<Record<string, unknown>> }): VNode {
  const entries = Object.entries(params);
  return (
    <span class="params">
      {entries.length === 0 && <span class="muted">defaults</span>}
      {entries.map(([name, value]) => (
        <span key={name}>
          <span class="muted">{name}</span> {formatParam(value)}
        </span>
      ))}
    </span>
  );
}

export function Score({ cvScore, cvStd }: { cvScore: number | null; cvStd: number | null }): VNode {
  return (
    <>
      {formatNumber(cvScore)} {Boolean(cvStd) && <span class="muted small">± {formatNumber(cvStd, 2)}</span>}
    </>
  );
}
