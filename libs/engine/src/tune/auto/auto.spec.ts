import { times } from '../../learn/testing/fit.js';
import { strategyFor } from '../search/strategies.js';

const SECONDS = 20;

/** A search on two cores, against a clock, where a fold takes `effort` / learning rate seconds. */
function simulate(effort, rows) {
  const shape: any = {
    task: 'classification',
    classCount: 2,
    rows,
    trainRows: 0.8 * rows,
    folds: 5,
    metric: { name: 'log_loss' },
    columns: times(10, (column) => ({ type: column > 0 ? 'number' : 'category', distinct: 20 })),
  };
  const strategy = strategyFor({
    strategy: 'auto',
    spaces: [],
    shape,
    seed: 0,
    ensemble: true,
    timeLimitSeconds: SECONDS,
  });
  const trials: any[] = [];
  const coreFreeAt = [0, 0];
  let now = 0;
  for (;;) {
    const clock = { secondsLeft: SECONDS - now, secondsInAll: SECONDS, cores: 2 };
    const seen = trials.map(({ candidate, ends, seconds }) => {
      const loss = candidate.features?.includes('arithmetic') ? 0.4 : 0.5;
      const foldLosses = ends.map((end) => (end <= now ? loss : null));
      const fitSeconds = seconds * foldLosses.filter(Boolean).length;
      return foldLosses.includes(null)
        ? { candidate, status: 'running' as const, foldLosses, fitSeconds }
        : { candidate, status: 'succeeded' as const, foldLosses, fitSeconds, loss, rounds: 100, nodes: 1000 };
    });
    for (const candidate of strategy.propose({ trials: seen, room: 4, clock })) {
      const seconds = Math.min(
        candidate.secondsPerFold,
        effort / Number(candidate.params.learning_rate ?? 0.1),
      );
      const ends = times(
        candidate.foldCount ?? 5,
        () => (coreFreeAt.sort((a, b) => a - b)[0] = Math.max(now, coreFreeAt[0]) + seconds),
      );
      trials.push({ candidate, ends, seconds, end: Math.max(...ends) });
    }
    now = Math.min(...trials.flatMap(({ ends }) => ends.filter((end) => end > now)));
    if (now === Infinity) return trials;
  }
}

test.each([
  [0.0002, 1000],
  [0.02, 30_000],
  [0.2, 300_000],
  [5, 3_000_000],
])('at an effort of %d it has a model early, and a finalist in time', (effort, rows) => {
  const trials = simulate(effort, rows);
  expect(trials[0].ends).toHaveLength(5);
  expect(trials[0].end).toBeLessThan(SECONDS / 10);
  expect(trials.some(({ candidate }) => candidate.role === 'finalist')).toBe(true);
  expect(trials.at(-1).end).toBeLessThanOrEqual(SECONDS);
});

test('it spends its time where that helps, on the style that won, and else stops early', () => {
  const trials = simulate(0.02, 30_000);
  expect(trials.find(({ candidate }) => candidate.role === 'finalist').candidate.features).toContain(
    'arithmetic',
  );
  expect(trials.at(-1).end).toBeGreaterThan(0.8 * SECONDS);
  expect(simulate(0.0002, 1000).at(-1).end).toBeLessThan(0.1 * SECONDS);
});
