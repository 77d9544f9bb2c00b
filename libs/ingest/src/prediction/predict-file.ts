import { type AnswerArrays, Answerer } from '#engine/explain/answer.js';
import { RangeWatch } from '#engine/explain/range-watch.js';
import type { AnswerOptions, Answers } from '#engine/explain/schemas/answer.js';
import type { Model } from '#engine/model/model.js';
import type { Finding } from '#engine/table/finding.js';
import { InputError } from '#engine/table/input-error.js';
import { abridge, quoted } from '../wording.js';
import { type CsvCell, csvLine } from '../write-csv.js';
import { type InputBatch, openInputFile } from './read-file.js';

export type FileRequest = AnswerOptions & NonNullable<Parameters<typeof openInputFile>[2]>;

export interface PredictedFile {
  /** CSV, with a line for each row. */
  readonly chunks: AsyncGenerator<string>;
  readonly legend: Omit<Answers, 'predictions'>;
  /** Complete once the chunks have ended. */
  findings(): Finding[];
}

/** Offers a batch to another thread. Undefined if that is busy; its lines are null if it gave the batch up. */
export type Delegate = (batch: InputBatch) => Promise<{ lines: Promise<string | null> } | undefined>;

/** How far reading may run ahead of the answers. */
const BATCHES_AHEAD = 8;

/** Scores a file of any accepted format, in bounded memory. */
export async function predictFile(
  model: Model,
  path: string,
  request: FileRequest = {},
  delegate?: Delegate,
): Promise<PredictedFile> {
  const { keep = [] } = request;
  const names = answerNames(model, request);
  const clash = keep.find((name) => names.includes(name));
  if (clash !== undefined)
    throw new InputError(`The answer has its own column ${quoted(clash)}. Rename yours to keep it.`, '/keep');
  const answerer = new Answerer(model, request);
  const file = await openInputFile(path, model.inputs, request);
  const watch = new RangeWatch(model);

  async function* chunks(): AsyncGenerator<string> {
    let header = csvLine([...keep, ...names]);
    const begun: { batch: InputBatch; lines: string | Promise<string | null> }[] = [];
    async function* finish(left: number): AsyncGenerator<string> {
      for (const { batch, lines } of begun.splice(0, Math.max(begun.length - left, 0))) {
        yield header + ((await lines) ?? answerLines(model, answerer, batch));
        header = '';
      }
    }
    for await (const batch of file.batches) {
      watch.see(batch);
      begun.push({ batch, lines: (await delegate?.(batch))?.lines ?? answerLines(model, answerer, batch) });
      yield* finish(delegate ? BATCHES_AHEAD : 0);
    }
    yield* finish(0);
  }
  return {
    chunks: chunks(),
    legend: answerer.legend,
    findings: () => [...file.findings(), ...abridge(watch.findings)],
  };
}

export function answerLines(model: Model, answerer: Answerer, batch: InputBatch): string {
  const answers = answerer.arrays(batch);
  let text = '';
  for (let row = 0; row < batch.rowCount; row++) {
    const cells: CsvCell[] = batch.kept.map((column) => column[row]);
    addAnswer(cells, model, answers, row);
    text += csvLine(cells);
  }
  return text;
}

function answerNames({ classes, inputs }: Model, { interval, explain }: AnswerOptions): string[] {
  return [
    'prediction',
    ...classes.map((label) => `probability_${label}`),
    ...(interval === undefined ? [] : ['low', 'high']),
    ...(explain ? ['base_value', ...inputs.map(({ name }) => `contribution_${name}`)] : []),
  ];
}

function addAnswer(cells: CsvCell[], { classes, inputs }: Model, answers: AnswerArrays, row: number): void {
  const { predictions, intervals, explanation } = answers;
  const addRowOf = (values: Float64Array, width: number): void => {
    for (let k = 0; k < width; k++) cells.push(values[row * width + k]);
  };
  cells.push(classes.length > 0 ? classes[answers.classes[row]] : predictions[row]);
  addRowOf(predictions, classes.length);
  if (intervals) addRowOf(intervals, 2);
  if (explanation) {
    addRowOf(explanation.baseValues, 1);
    addRowOf(explanation.contributions, inputs.length);
  }
}
