import { plot } from '@observablehq/plot';
import { MARGINS } from './axes.js';
import type { Chart } from './chart.js';
import { drawLegend } from './legend.js';
import { stack, svgElement, type Drawing } from './svg-element.js';
import { FONT_FAMILY, FONT_SIZE } from './text.js';

const HEIGHT = 300;
/** Plot sets an axis label so low that letters such as g reach below its frame. */
const DESCENDER = 3;

function drawPlot(document: Document, chart: Chart, offered: number): Drawing {
  const options = { ...MARGINS, width: offered, height: HEIGHT, ...chart.plot(offered) };
  const element = plot({ ...options, document }) as SVGElement;
  // An inline style sheet would break under a strict content security policy.
  element.querySelector('style')?.remove();
  for (const inherited of ['font-family', 'font-size', 'class']) element.removeAttribute(inherited);
  element.setAttribute('overflow', 'visible');
  return { element, width: options.width, height: options.height + DESCENDER };
}

/** A chart's legend and plot, in the colour of the text around them. */
export function drawChart(document: Document, chart: Chart, width: number): Drawing {
  return stack(document, [drawLegend(document, chart.legend ?? [], width), drawPlot(document, chart, width)]);
}

export function asSvg(document: Document, { element, width, height }: Drawing, label: string): SVGElement {
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const font = { 'font-family': FONT_FAMILY, 'font-size': FONT_SIZE, fill: 'currentColor' };
  const viewBox = `0 0 ${size.width} ${size.height}`;
  return svgElement(
    document,
    'svg',
    { ...size, ...font, viewBox, role: 'group', 'aria-label': label },
    element,
  );
}
