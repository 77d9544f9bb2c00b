import type { Finding } from '#engine/table/finding.js';
import { shorten } from '#engine/table/profile.js';

const LONGEST_QUOTE = 80;
const FINDINGS_PER_CODE = 20;

export function quoted(text: string): string {
  return `"${shorten(text, LONGEST_QUOTE)}"`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A wide table can have the same finding in thousands of columns. The first few stand for the rest. */
export function abridge(findings: readonly Finding[]): Finding[] {
  const counts = new Map<string, number>();
  const shown = findings.filter(({ code }) => {
    const earlier = counts.get(code) ?? 0;
    counts.set(code, earlier + 1);
    return earlier < FINDINGS_PER_CODE;
  });
  for (const [code, count] of counts) {
    if (count <= FINDINGS_PER_CODE) continue;
    shown.push({
      code,
      message: `The finding ${code} applies to ${count - FINDINGS_PER_CODE} more columns.`,
    });
  }
  return shown;
}
