import { Span, unbound } from './span';

/** [features]. The features that this tree may use. */
export let featureOrder = unbound<Span<i32>>();
/** [features]. Scratch. */
export let featureSwaps = unbound<Span<i32>>();
export let featureCount: i32 = 0;
export let featuresPerSplit: i32 = 0;

let state: u64 = 0;

// @inline
export function seedRandom(seed: i32): void {
  state = u64(u32(seed)) * 0xd1342543de82ef95;
}

/** SplitMix64's upper half. */
// @inline
export function randomBits(): u32 {
  state += 0x9e3779b97f4a7c15;
  const mixed = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  return u32(((mixed ^ (mixed >> 27)) * 0x94d049bb133111eb) >> 32);
}

// @inline
export function randomBelow(bound: i32): i32 {
  return i32((u64(randomBits()) * u64(bound)) >> 32);
}

// @inline
export function randomShare(): f64 {
  return f64(randomBits()) / 4294967296.0;
}

// @inline
function swapFeatures(first: i32, second: i32): void {
  const feature = featureOrder[first];
  featureOrder[first] = featureOrder[second];
  featureOrder[second] = feature;
}

/** The next feature of a shuffle, after `drawn` others. */
// @inline
export function drawFeature(drawn: i32): i32 {
  const pick = drawn + randomBelow(featureCount - drawn);
  featureSwaps[drawn] = pick;
  swapFeatures(drawn, pick);
  return featureOrder[drawn];
}

/** Undoes the shuffle, so that a node's draw depends on its seed alone. */
// @inline
export function returnFeatures(drawn: i32): void {
  for (let i = drawn - 1; i >= 0; i--) swapFeatures(i, featureSwaps[i]);
}

/** Counts how often each row comes up in `draws` draws. */
export function drawWithReplacement(counts: Span<u32>, rowCount: i32, draws: i32, seed: i32): void {
  seedRandom(seed);
  for (let row = 0; row < rowCount; row++) counts[row] = 0;
  for (let i = 0; i < draws; i++) {
    // AssemblyScript evaluates the index of `+=` twice, so it must not be the draw itself.
    const row = randomBelow(rowCount);
    counts[row] += 1;
  }
}

/** Sets each count to 1 with probability `share`, and else to 0. */
export function drawShare(counts: Span<u32>, rowCount: i32, share: f64, seed: i32): void {
  seedRandom(seed);
  const limit = u64(share * 4294967296.0);
  for (let row = 0; row < rowCount; row++) counts[row] = u32(u64(randomBits()) < limit);
}
