import type { Chart } from './chart.js';
import { asSvg, drawChart } from './draw.js';
import { stack, SVG_NAMESPACE, svgElement, type Drawing } from './svg-element.js';
import { shorten, wrap } from './text.js';

const XMLNS_NAMESPACE = 'http://www.w3.org/2000/xmlns/';
const WIDTH = 720;
const PADDING = 20;
const LINE_HEIGHT = 17;
const DARK_THEME =
  '@media (prefers-color-scheme: dark) { .coppice { color: #e4e9e5 } .paper { fill: #181d1a } }';

/** XML cannot hold these, not even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function drawHeading(document: Document, { title, caption }: Chart): Drawing {
  const lines = wrap(caption, WIDTH);
  const element = svgElement(
    document,
    'g',
    {},
    svgElement(document, 'text', { y: 14, 'font-size': 15, 'font-weight': 600 }, shorten(title, WIDTH * 0.7)),
    ...lines.map((line, index) =>
      svgElement(document, 'text', { y: 34 + index * LINE_HEIGHT, 'fill-opacity': 0.7 }, line),
    ),
  );
  return { element, width: WIDTH, height: 32 + lines.length * LINE_HEIGHT };
}

/** One standalone SVG document, with each chart's title, caption and legend. `document` must be XML. */
export function writeSheet(document: Document, charts: readonly Chart[]): string {
  const figures = charts.map((chart) =>
    stack(document, [drawHeading(document, chart), drawChart(document, chart, WIDTH)]),
  );
  const content = stack(document, figures, 2 * PADDING);
  const size = { width: content.width + 2 * PADDING, height: content.height + 2 * PADDING };
  const page = svgElement(
    document,
    'g',
    { class: 'coppice', color: '#1c2420' },
    svgElement(document, 'style', {}, DARK_THEME),
    svgElement(document, 'rect', { ...size, class: 'paper', fill: '#fff' }),
    svgElement(document, 'g', { transform: `translate(${PADDING},${PADDING})` }, content.element),
  );
  const svg = asSvg(document, { element: page, ...size }, charts.map((chart) => chart.title).join('; '));
  svg.setAttributeNS(XMLNS_NAMESPACE, 'xmlns', SVG_NAMESPACE);
  return svg.outerHTML.replace(NOT_XML, '\ufffd');
}
