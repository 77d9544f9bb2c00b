import { canWin, type TrialRecord } from '#engine/tune/run/trial-record.js';

/** The leaderboard's sections, in order. */
export const Standing = { Ranked: 0, Scouted: 1, Running: 2, Failed: 3, Cancelled: 4 } as const;

export function standingOf({ status, candidate }: TrialRecord): number {
  if (status === 'succeeded') return canWin(candidate) ? Standing.Ranked : Standing.Scouted;
  return { running: Standing.Running, failed: Standing.Failed, cancelled: Standing.Cancelled }[status];
}
