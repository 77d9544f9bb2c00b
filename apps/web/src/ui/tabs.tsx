import type { VNode } from 'preact';

interface Props {
  label: string;
  tabs: readonly { href: string; label: string; current: boolean }[];
}

export function Tabs({ label, tabs }: Props): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.href} href={tab.href} aria-current={tab.current ? 'page' : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}
