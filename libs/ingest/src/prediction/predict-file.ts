import { setImmediate } from 'node:timers/promises';
import { nodeCount } from '#engine/explain/outline.js';
import { RangeWatch } from '#engine/explain/range-watch.js';
import { sliceRows } from '#engine/model/inputs.js';
import type { Model } from '#engine/model/model.js';
import type { Finding } from '#engine/table/finding.js';
import { abridge } from '../wording.js';
import { AnswerLines, type LineOptions } from './answer-lines.js';
import { type InputBatch, type InputFileOptions, openInputFile } from './read-file.js';

export type FileRequest = LineOptions & InputFileOptions;

export interface PredictedFile {
  /** Text with a line for each row. */
  readonly chunks: AsyncGenerator<string>;
  readonly legend: AnswerLines['legend'];
  /** Complete once the chunks have ended. */
  findings(): Finding[];
}

/** Offers a batch to another thread. Undefined if that is busy; its lines are null if it gave the batch up. */
export type Delegate = (batch: InputBatch) => Promise<string | null> | undefined;

/** How far reading may run ahead of the answers. */
const BATCHES_AHEAD = 8;
/** Rows × nodes that are explained without a pause, in which Ctrl-C is heard: about a fifth of a second. */
const EXPLAINED_AT_ONCE = 2e8;
const FEWEST_ROWS_AT_ONCE = 32;

/** Scores a file of any accepted format, in bounded memory. */
export async function predictFile(
  model: Model,
  path: string,
  request: FileRequest = {},
  delegate?: Delegate,
): Promise<PredictedFile> {
  const answers = new AnswerLines(model, request);
  const file = await openInputFile(path, model.inputs, request);
  const watch = new RangeWatch(model);
  const rowsAtOnce = request.explain
    ? Math.max(Math.floor(EXPLAINED_AT_ONCE / nodeCount(model)), FEWEST_ROWS_AT_ONCE)
    : Infinity;

  async function* chunks(): AsyncGenerator<string> {
    let { header } = answers;
    const begun: { part: InputBatch; lines: string | Promise<string | null>; ends?: InputBatch }[] = [];
    async function* finish(left: number): AsyncGenerator<string> {
      for (const { part, lines, ends } of begun.splice(0, Math.max(begun.length - left, 0))) {
        yield header + ((await lines) ?? answers.of(part));
        header = '';
        if (ends) file.recycle(ends);
      }
    }
    for await (const batch of file.batches) {
      watch.see(batch);
      for (let first = 0; first < batch.rowCount; first += rowsAtOnce) {
        await setImmediate();
        const part = sliceBatch(batch, first, rowsAtOnce);
        const ends = first + part.rowCount === batch.rowCount ? batch : undefined;
        begun.push({ part, lines: delegate?.(part) ?? answers.of(part), ends });
        yield* finish(delegate ? BATCHES_AHEAD : 0);
      }
    }
    yield* finish(0);
  }
  return {
    chunks: chunks(),
    legend: answers.legend,
    findings: () => [...file.findings(), ...abridge(watch.findings)],
  };
}

function sliceBatch(batch: InputBatch, first: number, most: number): InputBatch {
  return {
    ...sliceRows(batch, first, most),
    kept: batch.kept.map((cells) => cells.slice(first, first + most)),
  };
}
