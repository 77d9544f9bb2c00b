import type { FeatureTable } from '../../table/features.js';
import type { Random } from '../../table/random.js';
import { ANY_NUMBER, LEAF, SplitKind } from '../trees.js';
import type { Trees } from '../trees.js';

/** The float64 that lies `steps` away from a value. */
export function neighbour(value: number, steps: number): number {
  if (value === 0) return steps * Number.MIN_VALUE;
  const floats = Float64Array.of(value);
  new BigInt64Array(floats.buffer)[0] += BigInt(steps);
  return floats[0];
}

export interface TreeShape {
  count: number;
  width: number;
  depth: number;
  /** Draws a node's `width` values. */
  value: () => number[];
}

/** Trees whose thresholds are values found in `features` or their nearest neighbours. */
export function randomTrees(random: Random, features: FeatureTable, shape: TreeShape): Trees {
  const starts = [0];
  const sets: number[][] = [];
  const nodes: { feature: number; kind: number; threshold: number; left: number; weight: number }[] = [];

  function split(feature: number) {
    const { values, levelCount } = features.columns[feature];
    if (levelCount > 0) {
      const share = random.uniform();
      const codes = [...Array(levelCount).keys()].filter(() => random.uniform() < share);
      sets.push(codes.length > 0 ? codes : [random.below(levelCount)]);
      return { kind: SplitKind.Category, threshold: sets.length - 1 };
    }
    const value = values[random.below(values.length)];
    if (Number.isNaN(value)) return { kind: SplitKind.NumberMissingRight, threshold: ANY_NUMBER };
    return { kind: random.below(2), threshold: neighbour(value, random.below(3) - 1) };
  }

  for (let tree = 0; tree < shape.count; tree++) {
    const depths = [0];
    for (let node = 0; node < depths.length; node++) {
      const weight = 2 ** (shape.depth - depths[node]);
      if (depths[node] === shape.depth || random.uniform() < 0.1) {
        nodes.push({ feature: LEAF, kind: 0, threshold: 0, left: 0, weight });
        continue;
      }
      const feature = random.below(features.columns.length);
      nodes.push({ feature, ...split(feature), left: depths.length, weight });
      depths.push(depths[node] + 1, depths[node] + 1);
    }
    starts.push(nodes.length);
  }

  let codeCount = 0;
  return {
    starts: Int32Array.from(starts),
    feature: Int32Array.from(nodes, (node) => node.feature),
    kind: Uint8Array.from(nodes, (node) => node.kind),
    threshold: Float64Array.from(nodes, (node) => node.threshold),
    left: Int32Array.from(nodes, (node) => node.left),
    samples: Uint32Array.from(nodes, (node) => node.weight),
    weight: Float64Array.from(nodes, (node) => node.weight),
    impurity: Float64Array.from(nodes, (node) => node.weight),
    width: shape.width,
    value: Float64Array.from(nodes.flatMap(shape.value)),
    setStarts: Int32Array.from([0, ...sets.map((set) => (codeCount += set.length))]),
    setCodes: Int32Array.from(sets.flat()),
  };
}
