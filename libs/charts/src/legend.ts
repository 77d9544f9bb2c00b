import type { LegendEntry } from './chart.js';
import { shortenerOf } from './names.js';
import { svgElement, type Drawing } from './svg-element.js';
import { textWidth } from './text.js';

const LINE_HEIGHT = 20;
const SYMBOL_WIDTH = 22;
const LABEL_WIDTH = 300;
const GAP = 16;

function drawSymbol(document: Document, { symbol, color }: LegendEntry): SVGElement {
  if (symbol === 'dot') return svgElement(document, 'circle', { cx: 10, cy: 8, r: 4, fill: color });
  if (symbol === 'square') {
    return svgElement(document, 'rect', { x: 4, y: 2, width: 12, height: 12, rx: 2, fill: color });
  }
  const dashes = symbol === 'dashes' ? '4 3' : 'none';
  return svgElement(document, 'path', {
    d: 'M0,8h17',
    stroke: color,
    'stroke-width': 2,
    'stroke-dasharray': dashes,
  });
}

/** Plot's own legends are HTML, which a standalone SVG cannot hold. */
export function drawLegend(document: Document, entries: readonly LegendEntry[], width: number): Drawing {
  const element = svgElement(document, 'g', { 'aria-label': 'legend' });
  const short = shortenerOf(entries.map(({ label }) => label));
  let left = 0;
  let top = 0;
  for (const entry of entries) {
    const label = short(entry.label, Math.min(LABEL_WIDTH, width - SYMBOL_WIDTH));
    const entryWidth = SYMBOL_WIDTH + textWidth(label);
    if (left > 0 && left + entryWidth > width) [left, top] = [0, top + LINE_HEIGHT];
    const text = svgElement(document, 'text', { x: SYMBOL_WIDTH, y: 12 }, label);
    const place = { transform: `translate(${Math.round(left)},${top})` };
    const symbol = svgElement(document, 'g', { opacity: entry.opacity ?? 1 }, drawSymbol(document, entry));
    element.append(svgElement(document, 'g', place, symbol, text));
    left += entryWidth + GAP;
  }
  return { element, width, height: entries.length > 0 ? top + LINE_HEIGHT + 4 : 0 };
}
