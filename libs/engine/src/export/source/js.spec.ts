import { randomModel } from '../../model/testing/random-model.js';
import { CASES } from '../testing/cases.js';
import { expectOutcome, exported, loadJs, rowIndexes } from '../testing/run-exports.js';
import type { Case } from '../testing/run-exports.js';

function rowsOf({ model, inputs }: Case) {
  return rowIndexes(inputs).map((row) =>
    Object.fromEntries(
      model.inputs.map(({ name, type, levels }, input) => {
        const value = inputs.columns[input].values[row];
        if (Number.isNaN(value)) return [name, levels && row % 2 ? 'never seen' : null];
        return [
          name,
          type === 'datetime' ? new Date(value * 1000).toISOString() : (levels?.[value] ?? value),
        ];
      }),
    ),
  );
}

describe('the JavaScript export', () => {
  it.each(CASES)('agrees with the engine on %s', async (_name, subject) => {
    const answers = rowsOf(subject).map(await loadJs(subject.model)) as any[];
    const { classes } = subject.model;
    const numbers = answers.flatMap(({ prediction, probabilities }) =>
      probabilities ? classes.map((label) => probabilities[label]) : prediction,
    );
    const labels = classes.length > 0 ? answers.map(({ prediction }) => prediction) : [];
    expectOutcome({ numbers, labels }, subject, 1e-14);
  });

  it('can stand in a script element, whatever its columns are called', () => {
    const { model } = new Map(CASES).get('awkward names')!;
    expect(exported(model, 'js').toString()).not.toMatch(/<\/script|<!--/i);
  });

  it('refuses what the service refuses', async () => {
    const subject = randomModel(2);
    const predict = await loadJs(subject.model);
    const { height, ...rest } = rowsOf(subject)[0];
    expect(() => predict(rest)).toThrow(/needs the column "height"/);
    expect(() => predict({ ...rest, height: 'tall' })).toThrow(/"tall".*"height"/);
    expect(() => predict({ ...rest, height, years: 0 })).toThrow(/exposure "years"/);
  });
});
