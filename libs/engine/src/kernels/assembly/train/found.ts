import { Span, unbound } from './span';
import { MISSING } from './table';

export enum MissingSide {
  Unseen,
  Left,
  Right,
}

/** What a finder learned about a node. All fields are f64 so that one view reads them. */
@unmanaged
export class Found {
  /** -1 if the node cannot be split. */
  feature: f64;
  gain: f64;
  /** The codes on both sides of a number's boundary. `rightCode` is MISSING if no number goes right. */
  leftCode: f64;
  rightCode: f64;
  missingSide: f64;
  /** A threshold drawn at random, or NaN. */
  drawn: f64;
  /** How many of `codes` go left. */
  setSize: f64;
  /** The mean of both children's steps, which bounds them under a monotone constraint. */
  middle: f64;
  weight: f64;
  impurity: f64;

  /** [codes]. They follow the fields. */
  @inline
  get codes(): Span<i32> {
    return changetype<Span<i32>>(changetype<usize>(this) + offsetof<Found>());
  }
}

export let found = unbound<Found>();

// @inline
export function useFound(ofNode: Found): void {
  found = ofNode;
}

// @inline
export function recordBoundary(feature: i32, leftCode: i32, rightCode: i32, missingSide: MissingSide): void {
  found.feature = feature;
  found.leftCode = leftCode;
  found.rightCode = rightCode;
  found.missingSide = missingSide;
  found.drawn = NaN;
}

/**
 * Records the split of `codes` after the first `boundary`. One side is listed, and all else goes the
 * other way, so the listed side is the one without MISSING, or failing that the smaller one.
 */
export function recordSet(
  feature: i32,
  codes: Span<i32>,
  count: i32,
  boundary: i32,
  firstIsSmaller: bool,
): void {
  let listFirst = firstIsSmaller;
  for (let i = 0; i < count; i++) if (codes[i] == MISSING) listFirst = i >= boundary;
  const listed = listFirst ? codes : codes.from(boundary);
  const size = listFirst ? boundary : count - boundary;
  for (let i = 0; i < size; i++) found.codes[i] = listed[i];
  found.feature = feature;
  found.setSize = size;
}
