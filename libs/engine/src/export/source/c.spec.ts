import { randomModel } from '../../model/testing/random-model.js';
import { exportModel } from '../export-model.js';
import { CASES } from '../testing/cases.js';
import { engineOutcome, expectOutcome, exported, rowIndexes, runAmong } from '../testing/run-exports.js';
import type { Case } from '../testing/run-exports.js';

const STRICT = ['-Wall', '-Wextra', '-Wshadow', '-Wconversion', '-pedantic', '-Werror'];
const C99 = ['gcc', '-std=c99', ...STRICT];
const CPP = ['g++', '-std=c++11', ...STRICT];

/** Prints a line for each row: the outputs, then the class. */
function printRows({ model, inputs }: Case, prefix: string): string {
  const rows = rowIndexes(inputs).map((row) => `{${inputs.columns.map(({ values }) => values[row])}}`);
  const constant = prefix.toUpperCase();
  const call = `${prefix}_predict(rows[row], out)`;
  return `{
    static const double rows[][${constant}_FEATURES] = {${rows.join().replaceAll('NaN', 'NAN')}};
    for (int row = 0; row < ${rows.length}; row++) {
      double out[${constant}_OUTPUTS];
      int chosen = ${model.task === 'classification' ? call : `(${call}, -1)`};
      for (int k = 0; k < ${constant}_OUTPUTS; k++) printf("%.17g ", out[k]);
      printf("%d\\n", chosen);
    }
    puts("");
  }`;
}

describe('the C export', () => {
  let printed: string[];
  beforeAll(() => {
    const headers = CASES.map(([, { model }], index) => [
      `m${index}.h`,
      exported(model, 'c', { prefix: `m${index}` }),
    ]);
    const main = `#include <stdio.h>
      ${headers.map(([name]) => `#include "${name}"`).join('\n')}
      int main(void) { ${CASES.map(([, subject], index) => printRows(subject, `m${index}`)).join('\n')} return 0; }\n`;
    printed = runAmong(
      { ...Object.fromEntries(headers), 'main.c': main },
      [...CPP, '-fsyntax-only', '-x', 'c++', 'main.c'],
      [...C99, 'main.c', '-lm'],
      ['./a.out'],
    ).split('\n\n');
  });

  it.each(CASES.map(([name, subject], index) => ({ name, subject, index })))(
    'is clean C99 and C++, and agrees with the engine on $name',
    ({ subject, index }) => {
      const rows = printed[index].split('\n').map((line) => line.split(' ').map(Number));
      const labels = rows.flatMap((row) => subject.model.classes[row.at(-1)!] ?? []);
      expectOutcome({ numbers: rows.flatMap((row) => row.slice(0, -1)), labels }, subject, 1e-13);
    },
  );

  it('links two models into one C++ program, each used from two files', () => {
    const [price, churn] = [randomModel(0), randomModel(1)];
    const includes = '#include <cstdio>\n#include "price.h"\n#include "churn.h"\n#include "churn.h"\n';
    const files = {
      'price.h': exported(price.model, 'c', { prefix: 'price' }),
      'churn.h': exported({ ...churn.model, target: 'Churn?' }, 'c'),
      'other.cpp': `${includes} void print_price(const double *row) {
        double out[PRICE_OUTPUTS];
        price_predict(row, out);
        std::printf("%.17g ", out[0]);
      }`,
      'main.cpp': `${includes} void print_price(const double *row);
      int main() {
        double row[CHURN_FEATURES] = {0.5, NAN, 0, 0, 0, 1}, out[CHURN_OUTPUTS];
        row[CHURN_FEATURE_COLOUR] = CHURN_COLOUR_RED;
        row[CHURN_FEATURE_CITY] = churn_category(CHURN_FEATURE_CITY, "city 1");
        print_price(row);
        row[CHURN_FEATURE_CITY] = 1e9;
        const char *label = churn_label(churn_predict(row, out));
        std::printf("%.17g %s", out[CHURN_CLASS_YES], label);
      }`,
    };
    const [amount, probability, label] = runAmong(
      files,
      [...CPP, '-O1', 'main.cpp', 'other.cpp'],
      ['./a.out'],
    ).split(' ');

    const answer = ({ model, inputs }: Case, city: number) => {
      const row = [0.5, NaN, 0, 2, city, 1];
      const columns = inputs.columns.map((column, index) => ({
        ...column,
        values: Float64Array.of(row[index]),
      }));
      return engineOutcome({ model, inputs: { rowCount: 1, columns } });
    };
    expect(Number(amount)).toBeCloseTo(answer(price, 1).numbers[0], 12);
    expect(Number(probability)).toBeCloseTo(answer(churn, NaN).numbers[1], 12);
    expect([label]).toEqual(answer(churn, NaN).labels);
  });

  it('does not let one model hide another that has the same prefix', () => {
    const files = {
      'old.h': exported(randomModel(0).model, 'c'),
      'new.h': exported(randomModel(6).model, 'c'),
      'main.c': '#include "old.h"\n#include "new.h"\n',
    };
    expect(() => runAmong(files, [...C99, '-fsyntax-only', '-fmax-errors=1', 'main.c'])).toThrow(
      /OUTCOME_FEATURES/,
    );
  });

  it('tells labels apart by their signs', () => {
    const header = exported({ ...randomModel(1).model, classes: ['<=50K', '>50K'] }, 'c').toString();
    expect(header).toContain('OUTCOME_CLASS_LT_EQ_50K = 0');
    expect(header).toContain('OUTCOME_CLASS_GT_50K = 1');
  });

  it('refuses a prefix that is not an identifier, before it writes anything', () => {
    expect(() => exportModel(randomModel(0).model, 'c', { prefix: 'a; b' })).toThrow(/A prefix is a letter/);
  });
});
