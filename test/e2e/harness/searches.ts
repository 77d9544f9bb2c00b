import { Random } from '#engine/table/random.js';
import type { Http } from './http.js';
import { until } from './until.js';

/** `y` depends on the first three of eight columns. */
export function noisyTable(rows = 2000) {
  const random = new Random(1);
  const line = () => {
    const x = Array.from({ length: 8 }, () => random.normal());
    return [...x, x[0] * x[1] + Math.sin(2 * x[2]) + 0.3 * random.normal()].map((value) => value.toFixed(4));
  };
  return ['a,b,c,d,e,f,g,h,y', ...Array.from({ length: rows }, line)].join('\n');
}

export function boosting({ id }: { id: string }, params: object, more = {}) {
  return {
    datasetId: id,
    target: 'y',
    cv: { folds: 3 },
    reports: [],
    models: [{ algorithm: 'boosting', params }],
    ...more,
  };
}

/** No test waits for a fit of these to end. */
export const ENDLESS = { n_estimators: 100_000, learning_rate: 0.001, max_leaf_nodes: 31 };

export async function trialsOf(http: Http, { id }: { id: string }): Promise<any[]> {
  return (await http.get(`/v1/jobs/${id}/trials?limit=1000`)).body.items;
}

export function whenJob(http: Http, { id }: { id: string }, holds: (job: any) => boolean): Promise<any> {
  return until(async () => {
    const { body } = await http.get(`/v1/jobs/${id}`);
    return holds(body) && body;
  });
}

/** The tasks that the live workers say they hold. */
export async function heldTasks(http: Http): Promise<any[]> {
  return (await http.get('/v1/workers')).body.items.flatMap(({ tasks }) => tasks);
}
