import { createHash } from 'node:crypto';
import type { Input, Model } from '../../model/model.js';
import { cDialect } from './c-dialect.js';
import { choosePrefix, comment, ConstantNames, stringLiteral } from './c-text.js';
import { block, indent } from './dialect.js';
import type { Source } from './dialect.js';
import { arraySizes, writeProgram } from './program.js';

/** One header, valid as C99 and C++, that allocates nothing and defines only static names. */
export function exportC(model: Model, prefix?: string): Source {
  return writeHeader(model, choosePrefix(prefix, model.target));
}

function* writeHeader(model: Model, prefix: string): Source {
  const names = new ConstantNames(prefix);
  const guard = names.claim([fingerprint(model), 'H']);
  yield lines([
    comment(
      `A model of "${model.target}", exported by Coppice. Call ${prefix}_predict, at the end of this file.`,
    ),
    `#ifndef ${guard}`,
    `#define ${guard}`,
    '',
    '#include <math.h>',
    '#include <stdint.h>',
    '#include <string.h>',
    '',
    '#ifdef __FAST_MATH__',
    '#error "This model marks missing values with NaN, so compile it without -ffast-math."',
    '#endif',
  ]);
  yield* writeEnums(model, names);
  yield* writeProgram(cDialect(prefix), model);
  yield lines(categoryRoutine(model, prefix));
  if (model.task === 'classification') yield lines(labelRoutine(model, prefix));
  yield lines(predictRoutine(model, prefix));
  yield '#endif\n';
}

function lines(text: readonly string[]): string {
  return `${text.join('\n')}\n\n`;
}

/** In the include guard, so that two models with one prefix clash instead of one hiding the other. */
function fingerprint({ members, threshold }: Model): string {
  const hash = createHash('sha256').update(String(threshold));
  for (const { weight, member } of members) {
    hash.update(String(weight)).update(member.base);
    if (member.kind === 'trees') hash.update(member.trees.threshold).update(member.trees.value);
    else for (const term of member.terms) hash.update(term.coefficients);
  }
  return hash.digest('hex').slice(0, 12);
}

function* writeEnums(model: Model, names: ConstantNames): Source {
  const enumeration = (title: string, group: string, texts: readonly string[]): string => {
    if (texts.length === 0) return '';
    const items = texts.map(
      (text, index) =>
        `${names.claim([group, text], index)} = ${index}${index < texts.length - 1 ? ',' : ''} ${comment(text)}`,
    );
    return lines([comment(title), 'enum {', ...indent(items), '};']);
  };
  yield lines([
    comment('The lengths of `features` and `out`.'),
    `enum { ${names.claim(['FEATURES'])} = ${model.inputs.length}, ${names.claim(['OUTPUTS'])} = ${arraySizes(model).out} };`,
  ]);
  yield enumeration(
    'Places in `features`.',
    'FEATURE',
    model.inputs.map(({ name }) => name),
  );
  yield enumeration('Places in `out`.', 'CLASS', model.classes.map(String));
  for (const { name, levels = [] } of model.inputs) yield enumeration(`Values of "${name}".`, name, levels);
}

function stringArray(name: string, texts: readonly string[]): string[] {
  return [
    `static const char *const ${name}[] = {`,
    ...indent(texts.map((text) => `${stringLiteral(text)},`)),
    '};',
  ];
}

function categoryRoutine({ inputs }: Model, prefix: string): string[] {
  const searches = inputs.flatMap(({ levels = [] }, index) =>
    levels.length === 0
      ? []
      : block(`if (feature == ${index})`, [
          ...stringArray('levels', levels),
          `for (int32_t code = 0; code < ${levels.length}; code++) if (strcmp(levels[code], text) == 0) return code;`,
        ]),
  );
  return [
    comment('The value to pass for a category given as UTF-8 text, or NAN for one that the model never saw.'),
    ...block(`static inline double ${prefix}_category(int feature, const char *text)`, [
      ...(searches.length > 0 ? searches : ['(void)feature;', '(void)text;']),
      'return NAN;',
    ]),
  ];
}

function labelRoutine({ classes }: Model, prefix: string): string[] {
  return [
    comment(`The label of a class that ${prefix}_predict returned, as UTF-8 text.`),
    ...block(`static inline const char *${prefix}_label(int index)`, [
      ...stringArray('labels', classes.map(String)),
      'return labels[index];',
    ]),
  ];
}

function predictRoutine(model: Model, prefix: string): string[] {
  const classifies = model.task === 'classification';
  const sizes = arraySizes(model);
  return [
    comment(
      '`features` holds numbers, category values, dates as seconds since 1970 in UTC, and NAN for missing.',
    ),
    comment(classifies ? 'Fills `out` with the probabilities and returns the class.' : 'Sets out[0].'),
    ...block(
      `static inline ${classifies ? 'int' : 'void'} ${prefix}_predict(const double *features, double *out)`,
      [
        `double inputs[${sizes.inputs}] = {0}, x[${sizes.x}] = {0}, raw[${sizes.out}];`,
        ...(model.inputs.length > 0 ? model.inputs.map(readInput) : ['(void)features;']),
        `${prefix}_score(inputs, x, raw, out);`,
        ...(classifies ? [`return (int)${prefix}_choose_class(out);`] : []),
      ],
    ),
  ];
}

/** Codes index tables later on, so any that is not a category's becomes missing. */
function readInput({ levels }: Input, index: number): string {
  const value = `features[${index}]`;
  const valid = levels
    ? `${value} >= 0 && ${value} < ${levels.length} && ${value} == floor(${value})`
    : `isfinite(${value})`;
  return `inputs[${index}] = ${valid} ? ${value} : NAN;`;
}
