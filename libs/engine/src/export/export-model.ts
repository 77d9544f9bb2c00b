import type { Model } from '../model/model.js';
import { exportOnnx } from './onnx/onnx.js';
import { exportC } from './source/c.js';
import { exportJs } from './source/js.js';

export const EXPORT_FORMATS = {
  js: { extension: 'mjs', contentType: 'text/javascript; charset=utf-8' },
  c: { extension: 'h', contentType: 'text/x-c; charset=utf-8' },
  onnx: { extension: 'onnx', contentType: 'application/octet-stream' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export interface ExportOptions {
  /** What every name in a C header starts with. Default: made from the target's name. */
  readonly prefix?: string;
}

/** The file in chunks, since a large forest is past V8's longest string. It refuses before the first. */
export function exportModel(
  model: Model,
  format: ExportFormat,
  options: ExportOptions = {},
): Iterable<string | Uint8Array> {
  switch (format) {
    case 'js':
      return exportJs(model);
    case 'c':
      return exportC(model, options.prefix);
    case 'onnx':
      return exportOnnx(model);
  }
}
