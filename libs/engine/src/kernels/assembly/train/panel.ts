import { Span, unbound } from './span';
import { columnAt } from './table';

/**
 * Features whose cells are filled in one pass. Written by learn/boosting/cell-layout.ts. A dense panel
 * has up to 16, whose codes lie within 16 bytes of a record. A sparse one lists each row's places.
 * A place is twice a cell's index, since an address multiplies by 8 for free but not by 16.
 */
@unmanaged
export class Panel {
  /** Byte shuffles that widen the codes of the first eight features, and of the rest, to 16 bits. */
  frontPicks: v128;
  backPicks: v128;
  /** Where each feature's cells start, counted from `firstCell`. */
  frontStarts: v128;
  backStarts: v128;
  /** The address of these 16 bytes in the first record. */
  window: usize;
  width: i32;
  /** [width] */
  features: Span<i32>;
  /** It holds the node's total. The features' cells follow. */
  firstCell: i32;
  /** [rows + 1]. Where each row's `places` start; 0 in a dense panel. */
  rowStarts: Span<i32>;
  /** Those of the codes other than a feature's commonest. */
  places: Span<u16>;

  @inline
  get isSparse(): bool {
    return changetype<usize>(this.rowStarts) != 0;
  }

  @inline
  at(index: i32): Panel {
    return changetype<Panel>(changetype<usize>(this) + usize(index) * offsetof<Panel>());
  }
}

/** [panels + 1]. The last only marks where the cells and the features end. */
export let panels = unbound<Panel>();
/** A record holds one training row's codes for all dense panels. */
export let recordBytes: usize = 0;

/** Copies a feature's codes for rows [start, end) into their records, the first of which has it at `place`. */
export function fillRecords(feature: i32, place: usize, start: i32, end: i32): void {
  const codes = columnAt(feature).codes;
  const stride = recordBytes;
  place += usize(start) * stride;
  if (columnAt(feature).codeBytes == 1) {
    for (let row = start; row < end; row++, place += stride) store<u8>(place, load<u8>(codes + row));
  } else {
    for (let row = start; row < end; row++, place += stride) store<u16>(place, load<u16>(codes + 2 * row));
  }
}

/**
 * For each row with other than the feature's commonest code, puts its place at the front of the row's
 * list. Without `places`, only adds 1 to the row's entry.
 */
export function listUncommon(
  feature: i32,
  rowCount: i32,
  rowStarts: Span<i32>,
  places: Span<u16>,
  firstCell: i32,
): void {
  const column = columnAt(feature);
  const common = column.commonCode;
  const isCounting = changetype<usize>(places) == 0;
  for (let row = 0; row < rowCount; row++) {
    const code: i32 =
      column.codeBytes == 1 ? load<u8>(column.codes + row) : load<u16>(column.codes + 2 * row);
    if (code == common) continue;
    rowStarts[row] += isCounting ? 1 : -1;
    if (!isCounting) places[rowStarts[row]] = u16(2 * (firstCell + code));
  }
}
