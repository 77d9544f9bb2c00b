import type { VNode } from 'preact';

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatMoment(at: string): string {
  return MOMENT.format(new Date(at));
}

export function Moment({ at }: { at: string }): VNode {
  return <time dateTime={at}>{formatMoment(at)}</time>;
}

export function formatDuration(seconds: number): string {
  if (seconds < 0.995) return `${Math.max(1, Math.round(seconds * 1000))} ms`;
  if (seconds < 100) return `${Number(seconds.toPrecision(2))} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
