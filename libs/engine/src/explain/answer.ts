import { decideClass } from '../metrics/confusion.js';
import type { Member } from '../model/member.js';
import type { Model } from '../model/model.js';
import { predict } from '../model/predict.js';
import type { FeatureTable } from '../table/features.js';
import { InputError, TooLargeError } from '../table/input-error.js';
import { shownClass } from './cells.js';
import { intervalMethod, predictIntervals } from './intervals.js';
import { nodeCount } from './outline.js';
import type { Answer, AnswerOptions, Answers } from './schemas/answer.js';
import { Explainer, type Explanation } from './shap/explainer.js';

/** Rows × nodes. Explaining visits every node for every row; this is a few minutes of one core. */
const MOST_EXPLAINED = 2e10;

/** Everything asked of some rows, as flat arrays. */
export interface AnswerArrays {
  /** [rows × predictionWidth] */
  readonly predictions: Float64Array;
  /** [rows]. The chosen class; 0 for a number. */
  readonly classes: Int32Array;
  /** [rows × 2] */
  readonly intervals?: Float64Array;
  readonly explanation?: Explanation & { readonly classes: Int32Array };
}

const explainers = new WeakMap<Model, Explainer>();

export function explainerOf(model: Model): Explainer {
  if (!explainers.has(model)) explainers.set(model, new Explainer(model));
  return explainers.get(model) as Explainer;
}

function firstRounds(member: Member, rounds: number): Member {
  if (member.kind === 'linear') return member;
  const starts = member.trees.starts.subarray(0, rounds * member.treesPerRound + 1);
  return {
    ...member,
    roundWeights: member.roundWeights.subarray(0, rounds),
    trees: { ...member.trees, starts },
  };
}

/** Answers batches of rows with one model and one set of options. */
export class Answerer {
  private readonly explainer?: Explainer;
  private explainedRows = 0;

  constructor(
    private readonly model: Model,
    private readonly options: AnswerOptions,
  ) {
    const { explain, trees, interval } = options;
    if (trees !== undefined && interval !== undefined) {
      throw new InputError(
        'Intervals hold for the whole model. Leave out either `trees` or `interval`.',
        '/trees',
      );
    }
    if (!explain) return;
    const members =
      trees && model.members.map((part) => ({ ...part, member: firstRounds(part.member, trees) }));
    this.explainer = explainerOf(members ? { ...model, members } : model);
  }

  /** How the intervals and contributions are to be read. */
  get legend(): Omit<Answers, 'predictions'> {
    const { explainer, options } = this;
    const method = options.interval && intervalMethod(this.model);
    return {
      interval: method && options.interval ? { level: options.interval, method } : undefined,
      explanation: explainer && { scale: explainer.scale, exact: explainer.exact },
    };
  }

  arrays(inputs: FeatureTable): AnswerArrays {
    const { model, options } = this;
    const predictions = predict(model, inputs, options.trees);
    const count = model.classes.length;
    const classes = new Int32Array(inputs.rowCount);
    for (let row = 0; count > 0 && row < classes.length; row++)
      classes[row] = decideClass(predictions, row, count, model);
    const intervals =
      options.interval === undefined
        ? undefined
        : predictIntervals(model, inputs, predictions, options.interval);
    return { predictions, classes, intervals, explanation: this.explain(inputs, classes) };
  }

  objects(inputs: FeatureTable): Answer[] {
    const { classes: labels, inputs: columns } = this.model;
    const { predictions, classes, intervals, explanation } = this.arrays(inputs);
    return Array.from(classes, (chosen, row) => ({
      ...(labels.length === 0
        ? { prediction: predictions[row] }
        : {
            prediction: labels[chosen],
            probabilities: Object.fromEntries(
              labels.map((label, k) => [label, predictions[row * labels.length + k]]),
            ),
          }),
      ...(intervals && { interval: [intervals[2 * row], intervals[2 * row + 1]] }),
      ...(explanation && {
        explainedClass: labels.at(explanation.classes[row]),
        baseValue: explanation.baseValues[row],
        contributions: Object.fromEntries(
          columns.map(({ name }, input) => [name, explanation.contributions[row * columns.length + input]]),
        ),
      }),
    }));
  }

  private explain(inputs: FeatureTable, chosen: Int32Array): AnswerArrays['explanation'] {
    const { model, explainer } = this;
    if (!explainer) return undefined;
    const mostRows = Math.floor(MOST_EXPLAINED / nodeCount(model));
    if ((this.explainedRows += inputs.rowCount) > mostRows) {
      throw new TooLargeError(
        `A model of this size explains up to ${mostRows} rows a request. Send fewer.`,
        '/explain',
      );
    }
    const classes = model.classes.length > 2 ? chosen : chosen.slice().fill(shownClass(model));
    return { ...explainer.explain(inputs, classes), classes };
  }
}
