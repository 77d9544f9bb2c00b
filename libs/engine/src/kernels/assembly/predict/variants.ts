// Sends all variants of a row down many trees together. Most questions give one answer for all of
// them, which their bounds show. A visit is a node and the set of the variants there. Visits wait in
// lists by what they need next, so that none waits for another or branches on its answer.

import { addToSet, categoryGoesRight, COUNT, findRights, ROW_BYTES, SET_BYTES } from './variant-sets';
import { CATEGORY, FLAGS, MISSING_LEFT, NODE_BYTES } from './walk';

const VISIT_BYTES: usize = 8;

/** The features' records, and the nodes from `packTree`, which have a record for a column. */
export let records: usize = 0;
export let nodes: usize = 0;
export let variants: usize = 0;
export let allVariants: usize = 0;
/** [nodes × width], weighted, and [nodes]: the first raw score that each adds to. */
export let nodeValues: usize = 0;
export let firstScores: usize = 0;
export let valueWidth: usize = 0;
/** [nodes] sets and flags: the variants that go right, kept where they are the same for all rows. */
export let knownSets: usize = 0;
export let isKnown: usize = 0;
/** Scratch: [nodes + 1] sets, and as many visits in each list. */
export let freeSets: usize = 0;
export let moving: usize = 0;
export let parting: usize = 0;
export let arrived: usize = 0;

let partingEnd: usize = 0;
let arrivedEnd: usize = 0;
let nextSet: usize = 0;

// @inline
function enlist(at: usize, node: usize, set: usize): void {
  store<u64>(at, u64(node) | (u64(set) << 32));
}

/** Takes a step with each moving visit that the bounds decide, and returns where those now end. */
function advance(end: usize): usize {
  const table = records;
  let unsure = parting;
  let done = arrivedEnd;
  let kept = moving;
  let at = kept;
  do {
    const visit = load<u64>(at);
    const node = usize(visit);
    const link = load<usize>(node, 12);
    const bounds = table + load<usize>(node, 8) + ((link & MISSING_LEFT) << 4);
    const allRight = usize(load<f64>(bounds) > load<f64>(node));
    const isSure = (allRight | usize(load<f64>(bounds, 8) <= load<f64>(node))) & ~(link / CATEGORY);
    const isLeaf = usize((link & ~FLAGS) == node);
    store<u64>(kept, visit - u64(node) + u64((link & ~FLAGS) + allRight * NODE_BYTES));
    store<u64>(unsure, visit);
    store<u64>(done, visit);
    kept += (isSure ^ isLeaf) * VISIT_BYTES;
    unsure += (isSure ^ 1) * VISIT_BYTES;
    done += isLeaf * VISIT_BYTES;
    at += VISIT_BYTES;
  } while (at < end);
  partingEnd = unsure;
  arrivedEnd = done;
  return kept;
}

// @inline
function rightsAt(node: usize, record: usize, scratch: usize): usize {
  const isShared = load<usize>(record, ROW_BYTES) == 0;
  const index = (node - nodes) / NODE_BYTES;
  const rights = isShared ? knownSets + index * SET_BYTES : scratch;
  if (!load<bool>(isKnown + index)) {
    findRights(node, record, rights);
    store<bool>(isKnown + index, isShared);
  }
  return rights;
}

/** Asks each variant of the parting visits, and adds what results to the moving ones. */
function part(end: usize): usize {
  let free = nextSet;
  for (let at = parting; at < partingEnd; at += VISIT_BYTES) {
    const node = load<usize>(at);
    const present = load<usize>(at, 4);
    const left = load<usize>(node, 12) & ~FLAGS;
    const record = records + load<usize>(node, 8);
    // A single number is its own bounds, so only a category comes here with one value.
    if (load<usize>(record, COUNT) == 1) {
      enlist(end, left + categoryGoesRight(node, record, 0) * NODE_BYTES, present);
      end += VISIT_BYTES;
      continue;
    }
    const rights = rightsAt(node, record, free);
    const lowRights = v128.and(v128.load(present), v128.load(rights));
    const highRights = v128.and(v128.load(present, 16), v128.load(rights, 16));
    const lowLefts = v128.xor(v128.load(present), lowRights);
    const highLefts = v128.xor(v128.load(present, 16), highRights);
    v128.store(free, lowLefts);
    v128.store(free, highLefts, 16);
    v128.store(free, lowRights, 32);
    v128.store(free, highRights, 48);
    enlist(end, left, free);
    end += usize(v128.any_true(v128.or(lowLefts, highLefts))) * VISIT_BYTES;
    enlist(end, left + NODE_BYTES, free + SET_BYTES);
    end += usize(v128.any_true(v128.or(lowRights, highRights))) * VISIT_BYTES;
    free += 2 * SET_BYTES;
  }
  nextSet = free;
  return end;
}

function addLeaves(steps: usize): void {
  const count = variants;
  const width = valueWidth;
  for (let at = arrived; at < arrivedEnd; at += VISIT_BYTES) {
    const index = (load<usize>(at) - nodes) / NODE_BYTES;
    const set = load<usize>(at, 4);
    let k: usize = 0;
    do {
      const value = load<f64>(nodeValues + ((index * width + k) << 3));
      const first = steps + (((load<usize>(firstScores + (index << 2)) + k) * (count + 1)) << 3);
      if (set == allVariants) store<f64>(first, load<f64>(first) + value);
      else if (value != 0) addToSet(set, count, value, first);
    } while (++k < width);
  }
}

/**
 * Adds the trees to the entered row's steps, [raw scores × (variants + 1)]: by how much each variant's
 * score exceeds the one before.
 */
export function descendVariants(roots: usize, count: usize, steps: usize): void {
  for (let tree: usize = 0; tree < count; tree++)
    enlist(moving + tree * VISIT_BYTES, load<usize>(roots + (tree << 2)), allVariants);
  arrivedEnd = arrived;
  nextSet = freeSets;
  let end = moving + count * VISIT_BYTES;
  while (end > moving) end = part(advance(end));
  addLeaves(steps);
}
