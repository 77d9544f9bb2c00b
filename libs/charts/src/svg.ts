import { DOMParser } from 'linkedom';
import type { Chart } from './chart.js';
import { writeSheet } from './sheet.js';

/** One standalone SVG document, drawn without a browser. */
export function renderSvg(charts: Chart | readonly Chart[]): string {
  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document;
  return writeSheet(document, [charts].flat());
}
