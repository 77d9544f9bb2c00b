import { jest } from '@jest/globals';
import fc from 'fast-check';
import { DOMParser } from 'linkedom';
import { rowContributionsChart } from './contributions.js';
import { formatNumber, formatPercent } from './format.js';
import { importanceCharts } from './importance.js';
import { shortenerOf } from './names.js';
import { renderSvg } from './svg.js';
import { sampleCharts, sampleTree } from './testing/sample-charts.js';
import { textWidth } from './text.js';
import { layOut, pruned } from './tree/layout.js';
import { splitsChart } from './tree/splits.js';
import { treeChart } from './tree/tree.js';

const NAMES = [
  '<script>&"\'',
  '__proto__',
  '1',
  '01',
  'red',
  'nul\0 bell\x07 half\ud83d',
  'long '.repeat(60),
];
const parse = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml');
const texts = (svg) => [...parse(svg).querySelectorAll('text')].map((node) => node.textContent);

describe('a standalone chart', () => {
  it.each(Object.entries(sampleCharts(NAMES)))('%s is clean XML, whatever the names', (_name, chart) => {
    const warn = jest.spyOn(console, 'warn');
    const svg = renderSvg(chart);
    expect(warn).not.toHaveBeenCalled();
    expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
    expect(svg).not.toMatch(
      /<script|NaN|undefined|Infinity|&(?!lt;|gt;|amp;|quot;|#\d+;)|(?!\n)[\p{Cs}\p{Cc}]/u,
    );
    expect(texts(svg).length).toBeGreaterThan(2);
    expect(parse(svg).querySelectorAll('[aria-label=legend] text')).toHaveLength(chart.legend?.length ?? 0);
  });

  it.each([
    [
      'no candidate splits',
      splitsChart({
        feature: 'x',
        criterion: 'gini',
        node: { samples: 40, impurity: 0 },
        candidates: 0,
        items: [],
      } as any),
    ],
    [
      'no contributions',
      rowContributionsChart({ baseValue: 1, contributions: { x: 0 } }, { scale: 'log', exact: true }),
    ],
    ['no columns', importanceCharts({ metric: 'rmse', features: [] } as any)],
    ['a tree of one leaf', treeChart(sampleTree(['a'], 0))],
  ])('draws %s', (_name, chart) => {
    expect(renderSvg(chart)).not.toMatch(/NaN|undefined|Infinity|(width|height)="-/);
  });

  it('keeps names as text, and number-like names apart', () => {
    const shown = texts(renderSvg(sampleCharts(NAMES).permutation));
    expect(shown).toEqual(expect.arrayContaining([...NAMES.slice(0, 5), 'Column', 'RMSE, worse by']));
  });

  it('draws bars in proportion to their values', () => {
    const features = [4, 1].map((permutation) => ({ name: `x${permutation}`, gain: 0, permutation }));
    const svg = parse(renderSvg(importanceCharts({ metric: 'rmse', features } as any)));
    const [long, short] = [...svg.querySelectorAll('[aria-label=bar] rect')].map((bar) =>
      bar.getAttribute('width'),
    );
    expect(long / short).toBeCloseTo(4);
  });

  it('shortens a long name in a question, and not its comparison', () => {
    expect(texts(renderSvg(treeChart(sampleTree(['long'.repeat(30)], 1))))).toEqual(
      expect.arrayContaining([expect.stringMatching(/^long.*….*long$/), '≤ 1.5']),
    );
  });

  it('says so when it leaves part of a large tree out', () => {
    const svg = renderSvg(treeChart(sampleTree(['a', 'b'], 10)));
    expect(parse(svg).querySelectorAll('[data-node]')).toHaveLength(255);
    expect(texts(svg).join(' ')).toContain('255 of 2,047 nodes');
  });
});

describe('a tree', () => {
  const { nodes } = sampleTree(['a', 'b'], 2);

  it('has each parent midway between its children', () => {
    const slots = Object.fromEntries(layOut(nodes, nodes[0], 2).map(({ node, slot }) => [node.id, slot]));
    expect(slots).toEqual({ 0: 1.5, 1: 0.5, 2: 2.5, 3: 0, 4: 1, 5: 2, 6: 3 });
  });

  it.each([
    [0.3, [3, 4, 5, 6]],
    [1 / 3, [2, 3, 4]],
    [1, [0]],
  ])('pruned at %d has the leaves %j', (alpha, leaves) => {
    const ends = pruned(nodes, alpha).filter((node) => node.left === undefined);
    expect(ends.map((node) => node.id)).toEqual(leaves);
  });
});

describe('labels', () => {
  it('always fit their room', () => {
    const fits = (names, room) =>
      names.every((name) => textWidth(shortenerOf(names)(name, room)) <= room + 1e-9);
    const anyText = fc.string({ unit: 'grapheme', maxLength: 80 });
    const names = fc.tuple(anyText, fc.array(anyText)).map(([start, ends]) => ends.map((end) => start + end));
    fc.assert(fc.property(names, fc.integer({ min: 20, max: 300 }), fits), { seed: 1 });
  });

  it.each([' ', '_'])('keep the words that tell long names apart, when %j parts them', (gap) => {
    const parts = ['left bearing', 'right bearing', 'pump'].flatMap((part) =>
      [1, 10].map((band) => [part, band]),
    );
    const features = parts.map(([part, band]) => ({
      name: `Vibration measured by the sensor at the ${part} in band ${band} as a mean over the last 10 minutes`.replaceAll(
        ' ',
        gap,
      ),
      gain: 0,
      permutation: 1,
    }));
    const shown = texts(renderSvg(importanceCharts({ metric: 'rmse', features } as any)));
    const labels = shown.filter((text) => text.includes('…'));
    expect(new Set(labels).size).toBe(6);
    labels.forEach((label, row) => expect(label).toContain(parts[row][0].replace(' ', gap)));
  });

  it('round numbers without hiding their size', () => {
    const numbers = [0, 0.123456, 123456.7, 1.23456e-9, null].map((value) => formatNumber(value));
    expect(numbers).toEqual(['0', '0.1235', '123,457', '1.235e-9', '–']);
    expect([0, 1e-6, 0.5, 0.99999, 1].map(formatPercent)).toEqual(['0%', '<0.1%', '50%', '>99.9%', '100%']);
  });
});
