import { Answerer } from '#engine/explain/answer.js';
import { RangeWatch } from '#engine/explain/range-watch.js';
import type { AnswerOptions, Answers } from '#engine/explain/schemas/answer.js';
import type { Model } from '#engine/model/model.js';
import type { Finding } from '#engine/table/finding.js';
import { abridge } from '../wording.js';
import { readRows } from './read-rows.js';

export type RowsRequest = AnswerOptions & { readonly rows: Parameters<typeof readRows>[0] };

export function predictRows(
  model: Model,
  { rows, ...options }: RowsRequest,
): Answers & { findings: Finding[] } {
  const answerer = new Answerer(model, options);
  const inputs = readRows(rows, model.inputs);
  const watch = new RangeWatch(model);
  watch.see(inputs);
  const findings = [...inputs.findings, ...abridge(watch.findings)];
  return { predictions: answerer.objects(inputs), ...answerer.legend, findings };
}
