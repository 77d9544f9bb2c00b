/**
 * The stored form: a tag, the length of a JSON outline, the outline, then the typed arrays that it
 * points to. Each array starts at a multiple of 8, so that reading copies nothing.
 */
const TAG = 0x31_4d_50_43; // "CPM1"
const PREAMBLE_BYTES = 8;
const ARRAY_TYPES = { Float64Array, Float32Array, Int32Array, Uint32Array, Uint8Array };

type ArrayName = keyof typeof ARRAY_TYPES;
type ArrayType = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => unknown;

interface ArrayPointer {
  readonly $array: ArrayName;
  readonly offset: number;
  readonly length: number;
}

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** Packs a model, a member, or any other JSON value that holds typed arrays. */
export function toBinary(value: unknown): Uint8Array {
  const pieces = binaryPieces(value);
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

/** The same bytes without a copy of the value's arrays. */
export function binaryPieces(value: unknown): Uint8Array[] {
  const arrays: Uint8Array[] = [];
  let arrayBytes = 0;
  const outline = new TextEncoder().encode(
    JSON.stringify(value, (_key, item: unknown) => {
      if (!ArrayBuffer.isView(item)) return item;
      const { buffer, byteOffset, byteLength, length, [Symbol.toStringTag]: $array } = item as Uint8Array;
      const pointer: ArrayPointer = { $array, offset: arrayBytes, length };
      arrays.push(new Uint8Array(buffer, byteOffset, byteLength));
      arrayBytes += aligned(byteLength);
      return pointer;
    }),
  );
  const preamble = new Uint8Array(Uint32Array.of(TAG, outline.length).buffer);
  return [preamble, outline, ...arrays].flatMap((piece) => [
    piece,
    new Uint8Array(aligned(piece.length) - piece.length),
  ]);
}

/** The arrays are views of `stored`, so a value read from shared memory reaches threads without a copy. */
export function fromBinary<Value>(stored: Uint8Array): Value {
  const bytes = stored.byteOffset % 8 === 0 ? stored : new Uint8Array(stored);
  const [tag, outlineBytes] = new Uint32Array(bytes.buffer, bytes.byteOffset, 2);
  if (tag !== TAG) throw new Error('These bytes were not stored by this version of Coppice.');
  const arraysStart = bytes.byteOffset + aligned(PREAMBLE_BYTES + outlineBytes);
  const outline = new TextDecoder().decode(bytes.subarray(PREAMBLE_BYTES, PREAMBLE_BYTES + outlineBytes));
  return JSON.parse(outline, (_key, item: Partial<ArrayPointer> | null) => {
    if (typeof item?.$array !== 'string') return item;
    const { $array, offset, length } = item as ArrayPointer;
    const type: ArrayType = ARRAY_TYPES[$array];
    return new type(bytes.buffer, arraysStart + offset, length);
  }) as Value;
}
