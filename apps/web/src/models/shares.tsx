import { formatPercent } from '#charts/format.js';
import type { VNode } from 'preact';

const MOST_SHOWN = 6;

/** The classes with the greatest shares, as bars. */
export function Shares({ shares }: { shares: readonly (readonly [string, number])[] }): VNode {
  const leading = shares.toSorted(([, a], [, b]) => b - a).slice(0, MOST_SHOWN);
  return (
    <div class="shares">
      {leading.map(([label, share]) => (
        <label key={label}>
          <span>{label}</span>
          <progress value={share} />
          <span>{formatPercent(share)}</span>
        </label>
      ))}
    </div>
  );
}
