import { readFile } from 'node:fs/promises';
import type { JobRequest } from '#client/types.js';
import { InputError } from '#engine/table/input-error.js';

type Tuning = Omit<JobRequest, 'datasetId'>;

export interface TuningOptions
  extends
    Pick<Tuning, 'target' | 'name' | 'task' | 'metric' | 'exclude' | 'seed' | 'positiveClass'>,
    Pick<Tuning, 'weightColumn' | 'exposureColumn'>,
    Pick<NonNullable<Tuning['cv']>, 'folds' | 'groupColumn' | 'timeColumn'> {
  /** JSON, or the path of a file that holds it. */
  readonly request?: string;
  readonly feature?: string[];
  readonly algorithm?: string[];
  readonly timeLimit?: number;
  readonly maxTrials?: number;
  readonly testFraction?: number;
}

/** The fields of --request, with those that other options give laid over them. */
export async function jobRequest(options: TuningOptions): Promise<Tuning> {
  const base = options.request === undefined ? {} : await readRequest(options.request);
  const { target, name, task, metric, exclude, seed, positiveClass, weightColumn, exposureColumn } = options;
  const { folds, groupColumn, timeColumn, maxTrials } = options;
  return overlay(base, {
    ...{ target, name, task, metric, exclude, seed, positiveClass, weightColumn, exposureColumn },
    features: options.feature,
    models: options.algorithm?.map((algorithm) => ({ algorithm })),
    cv: overlay(base.cv, { folds, groupColumn, timeColumn }),
    search: overlay(base.search, { timeLimitSeconds: options.timeLimit, maxTrials }),
    test: overlay(base.test, { fraction: options.testFraction }),
  }) as Tuning;
}

function overlay<Fields extends object>(base: Fields | undefined, fields: Fields): Fields | undefined {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length > 0 ? ({ ...base, ...Object.fromEntries(given) } as Fields) : base;
}

async function readRequest(request: string): Promise<Partial<Tuning>> {
  const text = /^\s*\{/.test(request) ? request : new TextDecoder().decode(await readFile(request));
  try {
    return { ...(JSON.parse(text) as Partial<Tuning>) };
  } catch (error) {
    throw new InputError(`--request is not JSON: ${(error as Error).message}`);
  }
}
