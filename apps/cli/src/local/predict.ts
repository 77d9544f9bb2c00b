import { createReadStream } from 'node:fs';
import { fileOptionsSchema } from '#contracts/datasets.js';
import { validate } from '#contracts/validate.js';
import { Answerer } from '#engine/explain/answer.js';
import { RangeWatch } from '#engine/explain/range-watch.js';
import { answerOptionsSchema } from '#engine/explain/schemas/answer.js';
import type { AnswerOptions } from '#engine/explain/schemas/answer.js';
import { readModelJson } from '#engine/model/format/read-json.js';
import type { Model } from '#engine/model/model.js';
import { predictFile } from '#ingest/prediction/predict-file.js';
import type { FileRequest, PredictedFile } from '#ingest/prediction/predict-file.js';
import { openInputFile } from '#ingest/prediction/read-file.js';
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
    options: validate(fileOptionsSchema, reading),
  };
  const signal = interruption();
  const modelPath = await inputFile(modelFile, signal);
  const path = await inputFile(file, signal);
  await checkOutput(output, [modelPath, path]);
  const model = await readModelJson(createReadStream(modelPath, { signal }));

  const predicted = await (json ? predictJsonLines : predictFile)(model, path, request);
  await writeOutput(output, predicted.chunks, signal);
  const { explanation } = predicted.legend;
  if (explanation) {
    note(
      `Contributions are ${explanation.exact ? 'exact' : 'approximate'}, on the scale "${explanation.scale}".`,
    );
  }
  for (const finding of predicted.findings()) note(`- ${findingText(finding)}`);
}

/** A line for each row: its answer as the API gives it, and the columns that are `kept`. */
async function predictJsonLines(model: Model, path: string, request: FileRequest): Promise<PredictedFile> {
  const answerer = new Answerer(model, request);
  const file = await openInputFile(path, model.inputs, request);
  const watch = new RangeWatch(model);

  async function* chunks(): AsyncGenerator<string> {
    for await (const batch of file.batches) {
      watch.see(batch);
      const lines = answerer.objects(batch).map((answer, row) => {
        const kept =
          request.keep && Object.fromEntries(request.keep.map((name, at) => [name, batch.kept[at][row]]));
        return `${JSON.stringify({ ...answer, kept })}\n`;
      });
      yield lines.join('');
    }
  }
  return {
    chunks: chunks(),
    legend: answerer.legend,
    findings: () => [...file.findings(), ...watch.findings],
  };
}
