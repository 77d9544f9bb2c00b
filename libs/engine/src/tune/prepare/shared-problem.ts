import type { MetricSpec } from '../../metrics/metric.js';
import { createMetric } from '../../metrics/registry.js';
import { fromBinary, toBinary } from '../../model/format/binary.js';
import type { Problem } from '../problem.js';
import type { Prepared } from './build-problem.js';

/** A prepared table in shared memory: posting it to a thread copies no rows and no category names. */
export interface SharedProblem {
  /** Equal for equal contents. */
  readonly key: string;
  readonly bytes: number;
  readonly problem: Omit<Problem, 'blank' | 'metric'>;
  readonly test: Prepared['test'];
  readonly blank: Uint8Array;
  readonly metric: MetricSpec;
}

type Numbers = Uint8Array | Int32Array | Uint32Array | Float64Array;

export function shareProblem(
  { problem: { blank, metric, ...problem }, test }: Prepared,
  key: string,
): SharedProblem {
  // Remembered, so that a column which is both an input and a feature stays one object.
  const copies = new Map<object, unknown>();
  let bytes = 0;
  const copy = (value: object): unknown => {
    if (Array.isArray(value)) return value.map(share);
    if (!ArrayBuffer.isView(value)) {
      return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, share(item)]));
    }
    bytes += value.byteLength;
    return inSharedMemory(value as Numbers);
  };
  const share = <Value>(value: Value): Value => {
    if (typeof value !== 'object' || value === null) return value;
    if (!copies.has(value)) copies.set(value, copy(value));
    return copies.get(value) as Value;
  };
  const shared = share({ problem, test, blank: toBinary(blank) });
  return { ...shared, key, bytes, metric: metric.spec };
}

function inSharedMemory(array: Numbers): Numbers {
  if (array.buffer instanceof SharedArrayBuffer) return array;
  const type = array.constructor as new (buffer: SharedArrayBuffer) => Numbers;
  const shared = new type(new SharedArrayBuffer(array.byteLength));
  shared.set(array);
  return shared;
}

export function unshareProblem({ problem, test, blank, metric }: SharedProblem): Prepared {
  return { problem: { ...problem, blank: fromBinary(blank), metric: createMetric(metric) }, test };
}
