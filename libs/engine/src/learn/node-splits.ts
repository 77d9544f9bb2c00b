import type { CandidateSplit, NodeSplits, SplitSearch } from '../model/candidate-split.js';
import { ANY_NUMBER } from '../model/trees.js';
import { allRows } from '../table/rows.js';
import { Cuts } from './cuts.js';
import { midpoint } from './grow/binning.js';
import { RunningSide } from './running-side.js';
import { groupByValue, type ValueGroups } from './value-groups.js';

/** Beyond this many, candidates are thinned evenly. Those of a category each list their levels. */
const MOST_LISTED = { numbers: 5000, categories: 256 };

/** A cut of an order of the groups. */
type Way = readonly [cuts: Cuts, cut: number];

/**
 * Every question that a tree could ask of one feature on these rows, in order of threshold. Missing
 * values go to the better side. A category's levels are ordered by their mean, or by their share of
 * the heaviest class, and cut at each place. The tree's own question is added if it is none of these.
 */
export function nodeSplits({ column, target, criterion, goesLeft }: SplitSearch): NodeSplits {
  const rows = allRows(column.values.length).filter((row) => target.weights?.[row] !== 0);
  const newSide = (): RunningSide => new RunningSide(target, criterion);
  if (rows.length === 0) {
    const value = new Array<number>(target.classCount || 1).fill(0);
    return { node: { samples: 0, weight: 0, impurity: 0, value }, count: 0, listed: [] };
  }
  const node = newSide().add(rows, 0, rows.length).describe();
  const groups = groupByValue(column.values, rows);
  const { values } = groups;
  const isCategory = column.levelCount > 0;
  const isLeft = (group: number): boolean => goesLeft?.(values[group]) ?? false;
  const heaviest = node.value.indexOf(Math.max(...node.value));
  const order = isCategory ? orderLevels(groups, newSide, heaviest, isLeft) : allRows(values.length);
  const cutsOf = (ordered: Uint32Array): Cuts => new Cuts(groups, ordered, newSide);
  const plain = cutsOf(order);
  const hasMissing = Number.isNaN(values.at(-1));
  const missingFirst =
    hasMissing && !isCategory ? cutsOf(order.map((_, place) => order.at(place - 1)!)) : undefined;
  const ways = evenlyAndBest(plain, missingFirst, MOST_LISTED[isCategory ? 'categories' : 'numbers']);

  let count = values.length - 1;
  let chosen: Way | undefined;
  const lefts = goesLeft ? order.filter(isLeft) : order;
  if (lefts.length > 0 && lefts.length < order.length) {
    const leads = (cuts?: Cuts): boolean => cuts?.order.subarray(0, lefts.length).every(isLeft) ?? false;
    const own =
      [plain, missingFirst].find(leads) ??
      cutsOf(Uint32Array.from([...lefts, ...order.filter((group) => !isLeft(group))]));
    chosen = ways.listed.find(([cuts, cut]) => cuts === own && cut === lefts.length - 1);
    if (!chosen) ways.listed.push((chosen = [own, lefts.length - 1]));
    if (!ways.includes(chosen)) count++;
  }

  const partings = new Map(
    [...new Set(ways.listed.map(([cuts]) => cuts))].map((cuts) => [
      cuts,
      cuts.describe(ways.listed.filter((way) => way[0] === cuts).map((way) => way[1])),
    ]),
  );
  const listed = ways.listed.map((way) => ({
    ...partings.get(way[0])!.get(way[1])!,
    ...(isCategory ? levelsOf(values, way) : thresholdOf(values, way)),
    chosen: way === chosen,
  }));
  const place = ({ threshold, left }: CandidateSplit): number => threshold ?? left.samples;
  return { node, count, listed: listed.sort((a, b) => Math.sign(place(a) - place(b))) };
}

/** `missingFirst` has the last group of `plain` first, so its cut c + 1 lies where cut c of `plain` does. */
function evenlyAndBest(
  plain: Cuts,
  missingFirst: Cuts | undefined,
  most: number,
): { listed: Way[]; includes: (way: Way) => boolean } {
  const costs = plain.costs();
  const movedCosts = missingFirst?.costs().subarray(1) ?? new Float64Array();
  const isMoved = (cut: number): boolean => cut < movedCosts.length && movedCosts[cut] < costs[cut];
  const costAt = (cut: number): number => (isMoved(cut) ? movedCosts : costs)[cut];
  let best = 0;
  for (let cut = 1; cut < costs.length; cut++) if (costAt(cut) < costAt(best)) best = cut;
  const step = Math.ceil(costs.length / most);
  const kept = allRows(costs.length).filter((cut) => cut % step === 0 || cut === best);
  return {
    listed: Array.from(kept, (cut) => (isMoved(cut) ? [missingFirst!, cut + 1] : [plain, cut])),
    includes: ([cuts, cut]) =>
      cuts === plain ? !isMoved(cut) : cuts === missingFirst && cut > 0 && isMoved(cut - 1),
  };
}

/** It starts from the end where the tree's left side is, so that the sides are not mirrored. */
function orderLevels(
  { values, starts, rows }: ValueGroups,
  newSide: () => RunningSide,
  heaviest: number,
  isLeft: (group: number) => boolean,
): Uint32Array {
  const keys = values.map(
    (_, group) =>
      newSide()
        .add(rows, starts[group], starts[group + 1])
        .describe().value[heaviest],
  );
  const order = allRows(values.length);
  const meanKey = (side: boolean): number => {
    const members = order.filter((group) => isLeft(group) === side);
    return members.reduce((sum, group) => sum + keys[group], 0) / members.length;
  };
  const sign = meanKey(true) > meanKey(false) ? -1 : 1;
  return order.sort((a, b) => sign * (keys[a] - keys[b]) || +isLeft(b) - +isLeft(a) || a - b);
}

type Question = Pick<CandidateSplit, 'threshold' | 'leftCodes' | 'missingLeft'>;

function levelsOf(values: Float64Array, [{ order }, cut]: Way): Question {
  const isLeft = new Uint8Array(values.length);
  for (let place = 0; place <= cut; place++) isLeft[order[place]] = 1;
  const leftCodes: number[] = [];
  for (let group = 0; group < values.length; group++)
    if (isLeft[group] && values[group] >= 0) leftCodes.push(values[group]);
  return { leftCodes, ...(Number.isNaN(values.at(-1)) && { missingLeft: isLeft.at(-1) === 1 }) };
}

function thresholdOf(values: Float64Array, [{ order }, cut]: Way): Question {
  const [last, next] = [values[order[cut]], values[order[cut + 1]]];
  if (Number.isNaN(last)) return { threshold: -ANY_NUMBER, missingLeft: true };
  return {
    threshold: Number.isNaN(next) ? ANY_NUMBER : midpoint(last, next),
    ...(Number.isNaN(values.at(-1)) && { missingLeft: Number.isNaN(values[order[0]]) }),
  };
}
