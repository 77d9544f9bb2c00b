import { createReadStream } from 'node:fs';
import { fileOptionsSchema } from '#contracts/datasets.js';
import { validate } from '#contracts/validate.js';
import { answerOptionsSchema } from '#engine/explain/schemas/answer.js';
import type { AnswerOptions } from '#engine/explain/schemas/answer.js';
import { readModelJson } from '#engine/model/format/read-json.js';
import { predictFile } from '#ingest/prediction/predict-file.js';
import { checkOutput, inputFile, STANDARD, writeOutput } from '../terminal/files.js';
import { interruption } from '../terminal/interruption.js';
import { findingText, note } from '../terminal/text.js';

export interface PredictOptions extends AnswerOptions {
  readonly output?: string;
  readonly keep?: string[];
  readonly json?: boolean;
}

export async function predict(
  modelFile: string,
  file: string,
  options: PredictOptions,
  reading: object,
): Promise<void> {
  const { output = STANDARD, keep, json, interval, explain, trees } = options;
  const request = {
    ...validate(answerOptionsSchema, { interval, explain, trees }),
    keep,
    json,
    options: validate(fileOptionsSchema, reading),
  };
  const signal = interruption();
  const modelPath = await inputFile(modelFile, signal);
  const path = await inputFile(file, signal);
  await checkOutput(output, [modelPath, path]);
  const model = await readModelJson(createReadStream(modelPath, { signal }));

  const predicted = await predictFile(model, path, request);
  await writeOutput(output, predicted.chunks, signal);
  const { explanation } = predicted.legend;
  if (explanation) {
    note(
      `Contributions are ${explanation.exact ? 'exact' : 'approximate'}, on the scale "${explanation.scale}".`,
    );
  }
  for (const finding of predicted.findings()) note(`- ${findingText(finding)}`);
}
