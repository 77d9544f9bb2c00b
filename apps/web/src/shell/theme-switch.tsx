import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

const STORED_AS = 'coppice.theme';
const THEMES = { system: 'System theme', light: 'Light', dark: 'Dark' };

export function ThemeSwitch(): VNode {
  const [theme, setTheme] = useState(localStorage.getItem(STORED_AS) ?? 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(STORED_AS, theme);
  }, [theme]);
  return (
    <select
      class="compact"
      aria-label="Theme"
      value={theme}
      onChange={(event) => setTheme(event.currentTarget.value)}
    >
      {Object.entries(THEMES).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
