import { formatCount, formatNumber, spoken } from '#charts/format.js';
import type { Job } from '#client/types.js';
import { bar } from './text.js';

const BAR_WIDTH = 20;
/** In a log, one line for each update would bury everything else. */
const LOG_EVERY_MS = 10_000;

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s left`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min left` : `${(seconds / 3600).toFixed(1)} h left`;
}

function describe({ status, progress, best, metric }: Job): string {
  if (status === 'queued') return 'waiting for a worker';
  const { fraction, etaSeconds, trialsDone, trialsTotal } = progress;
  return [
    `${Math.floor(100 * fraction)}%`,
    etaSeconds ? timeLeft(etaSeconds) : '',
    trialsTotal ? `${trialsDone} of ${formatCount(trialsTotal, 'trial')}` : formatCount(trialsDone, 'trial'),
    best ? `best ${spoken(metric)} ${formatNumber(best.cvScore)}` : '',
  ]
    .filter(Boolean)
    .join(', ');
}

/** A job's progress on stderr: a bar that redraws itself in a terminal, and a line now and then elsewhere. */
export class ProgressLine {
  private readonly redraws = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private loggedAt = Date.now();

  show(job: Job): void {
    if (this.redraws) {
      const line = `${bar(job.progress.fraction, BAR_WIDTH)} ${describe(job)}`;
      this.clear();
      // A line that wraps could not be drawn over.
      process.stderr.write(line.slice(0, (process.stderr.columns || Infinity) - 1));
    } else if (Date.now() - this.loggedAt >= LOG_EVERY_MS) {
      this.loggedAt = Date.now();
      console.error(describe(job));
    }
  }

  clear(): void {
    if (this.redraws) process.stderr.write('\r\x1b[K');
  }
}
