import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

export function Code({ text }: { text: string }): VNode {
  const [copied, setCopied] = useState<string>();
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <div class="code">
      <pre tabIndex={0}>{text}</pre>
      {isSecureContext && (
        <button type="button" onClick={copy}>
          {copied === text ? 'Copied' : 'Copy'}
        </button>
      )}
    </div>
  );
}
