import { predictWorkspace } from '../../kernels/predict-kernels.js';
import { firstScoreOf, type TreeMember, weightOfTree } from '../../model/member.js';
import { roundDivisor } from '../../model/predict-member.js';
import { askedFeatures, treeCount } from '../../model/trees.js';
import type { AlteredFeatures } from './altered-features.js';

/** A set of variants has 256 bits, and needs one past the last variant. */
export const MOST_VARIANTS_AT_ONCE = 255;
/** See variants.ts and variant-sets.ts in kernels/assembly/predict. */
const BYTES = { set: 32, node: 16, visit: 8, record: 48, beforeRowBytes: 36, readPastValues: 128 };
/** So many nodes stay in the processor's cache while all rows go through them. */
const NODES_IN_HAND = 2 ** 14;

type Numbers = Float64Array | Int32Array | Uint8Array;

/** A member's raw scores under a single alteration, [rows × variants × raw scores]. */
export function variantScores(member: TreeMember, features: AlteredFeatures): Float64Array {
  const { trees, base } = member;
  const { variants } = features;
  const { rowCount } = features.original;
  const workspace = predictWorkspace();
  const { kernels } = workspace;
  return workspace.scoped(() => {
    const asked = enterFeatures(askedFeatures(trees), features);
    const allVariants = workspace.allocate(Uint8Array, BYTES.set);
    for (let variant = 0; variant < variants; variant++) allVariants[variant >> 3] |= 1 << (variant & 7);
    workspace.bind({ variants, allVariants, setCodes: copyIn(trees.setCodes), valueWidth: trees.width });
    const setStarts = copyIn(trees.setStarts);
    const rowSteps = base.length * (variants + 1);
    const steps = workspace.allocate(Float64Array, rowCount * rowSteps);
    for (let first = 0, end = 1; first < treeCount(trees); first = end++) {
      while (trees.starts[end + 1] - trees.starts[first] <= NODES_IN_HAND) end++;
      workspace.scoped(() => {
        const roots = enterTrees(member, first, end, setStarts);
        for (let row = 0; row < rowCount; row++) {
          kernels.enterRow(asked.byteOffset, asked.length, row);
          kernels.descendVariants(roots.byteOffset, roots.length, steps.byteOffset + 8 * row * rowSteps);
        }
      });
    }
    return addUp(steps, base, variants, roundDivisor(member));
  });
}

function addUp(steps: Float64Array, base: Float64Array, variants: number, divisor: number): Float64Array {
  const width = base.length;
  const scores = new Float64Array((steps.length / (variants + 1)) * variants);
  for (let first = 0, at = 0; at < steps.length; first += variants * width) {
    for (let k = 0; k < width; k++, at++) {
      for (let variant = 0, sum = 0; variant < variants; variant++)
        scores[first + variant * width + k] = base[k] + (sum += steps[at++]) / divisor;
    }
  }
  return scores;
}

/** Returns the copy's address. */
function copyIn({ buffer, byteOffset, byteLength }: Numbers): number {
  const workspace = predictWorkspace();
  const address = workspace.scratch(byteLength + BYTES.readPastValues);
  new Uint8Array(workspace.memory.buffer, address).set(new Uint8Array(buffer, byteOffset, byteLength));
  return address;
}

/** Returns the addresses of the features' records. */
function enterFeatures(asked: readonly number[], features: AlteredFeatures): Uint32Array {
  const workspace = predictWorkspace();
  const { original, touching } = features;
  const records = workspace.allocate(Uint32Array, (touching.length * BYTES.record) / 4);
  const addresses = workspace.allocate(Uint32Array, asked.length);
  workspace.bind({ records });
  asked.forEach((feature, place) => {
    const isAltered = touching[feature].length > 0;
    const { values } = isAltered ? features.column(0, feature) : original.columns[feature];
    const count = isAltered ? features.variants : 1;
    const isShared = repeatsEvery(values, count);
    const copy = copyIn(isShared ? values.subarray(0, count) : values);
    records.set([isShared ? 0 : 8 * count, count, copy], (feature * BYTES.record + BYTES.beforeRowBytes) / 4);
    addresses[place] = records.byteOffset + feature * BYTES.record;
  });
  return addresses;
}

function repeatsEvery(values: Float64Array, period: number): boolean {
  for (let at = period; at < values.length; at++)
    if (!Object.is(values[at], values[at - period])) return false;
  return true;
}

/** Packs the trees from `first` up to `end`, and returns the addresses of their roots. */
function enterTrees(member: TreeMember, first: number, end: number, setStarts: number): Uint32Array {
  const workspace = predictWorkspace();
  const { trees } = member;
  const { starts, width } = trees;
  const [from, count] = [starts[first], starts[end] - starts[first]];
  const [feature, kind, threshold, left] = [trees.feature, trees.kind, trees.threshold, trees.left].map(
    (all) => copyIn(all.subarray(from, from + count)),
  );
  const perNode = (bytes: number): number => workspace.scratch((count + 1) * bytes);
  const nodes = perNode(BYTES.node);
  const nodeValues = workspace.allocate(Float64Array, count * width);
  const firstScores = workspace.allocate(Uint32Array, count);
  const roots = workspace.allocate(Uint32Array, end - first);
  for (let tree = first; tree < end; tree++) {
    const [at, size] = [starts[tree] - from, starts[tree + 1] - starts[tree]];
    const root = (roots[tree - first] = nodes + at * BYTES.node);
    workspace.kernels.packTree(
      feature + 4 * at,
      kind + at,
      threshold + 8 * at,
      left + 4 * at,
      size,
      BYTES.record,
      setStarts,
      root,
    );
    firstScores.fill(firstScoreOf(member, tree), at, at + size);
    const weight = weightOfTree(member, tree);
    for (let cell = at * width; cell < (at + size) * width; cell++)
      nodeValues[cell] = weight * trees.value[from * width + cell];
  }
  const [knownSets, freeSets] = [BYTES.set, BYTES.set].map(perNode);
  const [moving, parting, arrived] = [BYTES.visit, BYTES.visit, BYTES.visit].map(perNode);
  const isKnown = workspace.allocate(Uint8Array, count);
  workspace.bind({ nodes, nodeValues, firstScores, knownSets, isKnown, freeSets, moving, parting, arrived });
  return roots;
}
