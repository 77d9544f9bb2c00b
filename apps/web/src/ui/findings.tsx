import type { Finding } from '#client/types.js';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

const SHOWN_AT_FIRST = 4;

interface Props {
  findings: readonly Finding[];
  /** A way to act on a finding. */
  remedy?: (finding: Finding) => VNode | undefined;
}

export function Findings({ findings, remedy }: Props): VNode | null {
  const [showAll, setShowAll] = useState(false);
  if (findings.length === 0) return null;
  const shown = showAll ? findings : findings.slice(0, SHOWN_AT_FIRST);
  return (
    <div class="stack tight">
      <ul class="findings" aria-label="Findings">
        {shown.map(({ message, column }, index) => (
          <li key={index}>
            {column !== undefined && !message.includes(`"${column}"`) && <strong>{column}: </strong>}
            {message} {remedy?.(shown[index])}
          </li>
        ))}
      </ul>
      {shown.length < findings.length && (
        <div>
          <button type="button" class="quiet" onClick={() => setShowAll(true)}>
            Show all {findings.length} findings
          </button>
        </div>
      )}
    </div>
  );
}
