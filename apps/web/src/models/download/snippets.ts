import type { DownloadOptions } from '#client/types.js';
import type { Model } from '#contracts/models.js';
import { comment, stringLiteral } from '#engine/export/source/c-text.js';
import type { Row } from '../../api/datasets.js';

export interface Example {
  readonly model: Pick<Model, 'id' | 'task' | 'inputs'>;
  /** A value for each of the model's inputs, as the API lists rows. */
  readonly row: Row;
}

export interface Download {
  readonly title: string;
  readonly note: string;
  readonly file: string;
  readonly query: DownloadOptions;
  readonly snippet: (example: Example) => string;
}

type Input = Model['inputs'][number];

const isNamed = ({ type }: Input): boolean => type === 'category' || type === 'text';

/** As C and ONNX take it: dates in seconds since the epoch, and undefined for missing. */
function numberOf({ name, type }: Input, row: Row): number | undefined {
  const value = row[name];
  if (typeof value === 'number') return value;
  if (type !== 'datetime' || typeof value !== 'string') return undefined;
  return Date.parse(value) / 1000;
}

function textOf({ name }: Input, row: Row): string {
  const value = row[name] as string | number | null;
  return String(value ?? '');
}

function jsSnippet({ model, row }: Example): string {
  // Written plainly, this one key would set the object's prototype.
  const key = (name: string): string => (name === '__proto__' ? '["__proto__"]' : JSON.stringify(name));
  const fields = model.inputs.map(({ name }) => `  ${key(name)}: ${JSON.stringify(row[name])},`);
  return ["import { predict } from './model.mjs';", '', 'console.log(predict({', ...fields, '}));'].join(
    '\n',
  );
}

function onnxSnippet({ model, row }: Example): string {
  const feeds = model.inputs.map((input) => {
    const array = isNamed(input)
      ? `[[${JSON.stringify(textOf(input, row))}]], object`
      : `[[${numberOf(input, row) ?? 'np.nan'}]], float`;
    return `    ${JSON.stringify(input.name)}: np.array(${array}),`;
  });
  return [
    'import numpy as np',
    'import onnxruntime',
    '',
    'session = onnxruntime.InferenceSession("model.onnx")',
    'print(session.run(None, {',
    ...feeds,
    '}))',
  ].join('\n');
}

/** A long run of digits would be read as an integer, and overflow. */
function cNumber(value?: number): string {
  return value === undefined ? 'NAN' : String(value).replace(/^-?\d{10,}$/, '$&.0');
}

function cSnippet({ model, row }: Example): string {
  const values = model.inputs.map((input, index) => {
    const value = isNamed(input)
      ? `model_category(${index}, ${stringLiteral(textOf(input, row))})`
      : cNumber(numberOf(input, row));
    return `    ${value}, ${comment(input.name)}`;
  });
  const answer =
    model.task === 'classification'
      ? ['  puts(model_label(model_predict(features, out)));']
      : ['  model_predict(features, out);', '  printf("%g\\n", out[0]);'];
  return [
    '#include <stdio.h>',
    '#include "model.h"',
    '',
    'int main(void) {',
    '  double out[MODEL_OUTPUTS];',
    '  double features[MODEL_FEATURES] = {',
    ...values,
    '  };',
    ...answer,
    '}',
  ].join('\n');
}

export function apiSnippet({ model, row }: Example, origin: string, needsKey: boolean): string {
  const body = JSON.stringify({ rows: [row] }).replaceAll("'", "'\\''");
  return [
    `curl ${origin}/v1/models/${model.id}/predict`,
    ...(needsKey ? ['-H "Authorization: Bearer $COPPICE_KEY"'] : []),
    "-H 'Content-Type: application/json'",
    `-d '${body}'`,
  ].join(' \\\n  ');
}

export const DOWNLOADS: readonly Download[] = [
  {
    title: 'JavaScript',
    note: 'One module without imports, for Node or a browser.',
    file: 'model.mjs',
    query: { format: 'js' },
    snippet: jsSnippet,
  },
  {
    title: 'ONNX',
    note: 'For ONNX Runtime, from Python and many other languages.',
    file: 'model.onnx',
    query: { format: 'onnx' },
    snippet: onnxSnippet,
  },
  {
    title: 'C and C++',
    note: 'One header that allocates nothing.',
    file: 'model.h',
    query: { format: 'c', prefix: 'model' },
    snippet: cSnippet,
  },
  {
    title: 'JSON',
    note: "Coppice's own format, to keep, to load back, or to run without a server.",
    file: 'model.json',
    query: { format: 'json' },
    snippet: () => 'coppice predict model.json new-rows.csv > predictions.csv',
  },
];
