import { type AnswerArrays, Answerer } from '#engine/explain/answer.js';
import type { AnswerOptions, Answers } from '#engine/explain/schemas/answer.js';
import type { Model } from '#engine/model/model.js';
import { InputError } from '#engine/table/input-error.js';
import { quoted } from '../wording.js';
import { type CsvCell, csvLine } from '../write-csv.js';
import type { InputBatch } from './read-file.js';

export interface LineOptions extends AnswerOptions {
  /** The columns to pass through. */
  readonly keep?: readonly string[];
  /** Each line is a row's answer as the API gives it, with the columns that are `kept`. Otherwise CSV. */
  readonly json?: boolean;
}

/** Answers batches of rows as text, with a line for each row. */
export class AnswerLines {
  readonly header: string;
  private readonly answerer: Answerer;

  constructor(
    private readonly model: Model,
    private readonly options: LineOptions,
  ) {
    this.header = options.json ? '' : csvHeader(model, options);
    this.answerer = new Answerer(model, options);
  }

  get legend(): Omit<Answers, 'predictions'> {
    return this.answerer.legend;
  }

  of(batch: InputBatch): string {
    return this.options.json ? this.jsonLines(batch) : this.csvLines(batch);
  }

  private csvLines(batch: InputBatch): string {
    const answers = this.answerer.arrays(batch);
    let text = '';
    for (let row = 0; row < batch.rowCount; row++) {
      const cells: CsvCell[] = batch.kept.map((column) => column[row]);
      addAnswer(cells, this.model, answers, row);
      text += csvLine(cells);
    }
    return text;
  }

  private jsonLines(batch: InputBatch): string {
    const { keep } = this.options;
    const lines = this.answerer.objects(batch).map((answer, row) => {
      const kept = keep && Object.fromEntries(keep.map((name, at) => [name, batch.kept[at][row]]));
      return `${JSON.stringify({ ...answer, kept })}\n`;
    });
    return lines.join('');
  }
}

function csvHeader({ classes, inputs }: Model, { keep = [], interval, explain }: LineOptions): string {
  const names = [
    'prediction',
    ...classes.map((label) => `probability_${label}`),
    ...(interval === undefined ? [] : ['low', 'high']),
    ...(explain ? ['base_value', ...inputs.map(({ name }) => `contribution_${name}`)] : []),
  ];
  const clash = keep.find((name) => names.includes(name));
  if (clash === undefined) return csvLine([...keep, ...names]);
  throw new InputError(`The answer has its own column ${quoted(clash)}. Rename yours to keep it.`, '/keep');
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
