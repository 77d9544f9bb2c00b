import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Model } from '../../model/model.js';
import { decideClass } from '../../metrics/confusion.js';
import { predict } from '../../model/predict.js';
import type { FeatureTable } from '../../table/features.js';
import { exportModel } from '../export-model.js';
import type { ExportFormat, ExportOptions } from '../export-model.js';

export interface Case {
  model: Model;
  inputs: FeatureTable;
}

/** `numbers` is [rows × width]; `labels` is [rows], and empty for regression. */
export interface Outcome {
  numbers: number[];
  labels: unknown[];
}

export function exported(model: Model, format: ExportFormat, options?: ExportOptions): Buffer {
  return Buffer.concat(
    Array.from(exportModel(model, format, options), (chunk) => Buffer.from(chunk as string)),
  );
}

/** The `predict` of the model's JavaScript export. */
export async function loadJs(model: Model) {
  return (await import(`data:text/javascript;base64,${exported(model, 'js').toString('base64')}`)).predict;
}

export function rowIndexes({ rowCount }: FeatureTable): number[] {
  return [...Array(rowCount).keys()];
}

export function engineOutcome({ model, inputs }: Case): Outcome {
  const numbers = predict(model, inputs);
  const rows = model.task === 'classification' ? rowIndexes(inputs) : [];
  return {
    numbers: [...numbers],
    labels: rows.map((row) => model.classes[decideClass(numbers, row, model.classes.length, model)]),
  };
}

export function expectOutcome(actual: Outcome, subject: Case, tolerance: number): void {
  const expected = engineOutcome(subject);
  expect(actual.numbers).toHaveLength(expected.numbers.length);
  const errors = expected.numbers.map(
    (value, index) => Math.abs(actual.numbers[index] - value) / Math.max(1, Math.abs(value)),
  );
  expect(Math.max(...errors)).toBeLessThanOrEqual(tolerance);
  expect(actual.labels).toEqual(expected.labels);
}

/** Writes the files into a scratch folder, runs the commands there, and returns the last one's output. */
export function runAmong(files: Record<string, string | Buffer>, ...commands: string[][]): string {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-export-'));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    return commands
      .map(([file, ...args]) => execFileSync(file, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }))
      .at(-1)!;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
