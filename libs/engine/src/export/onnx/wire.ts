import protobuf from 'protobufjs/minimal.js';

/**
 * Encoded Protocol Buffers fields, in pieces. Fields join into a message by concatenation, so a large
 * forest is never copied into one buffer.
 */
export type Encoded = readonly Uint8Array[];

const VARINT = 0;
const LENGTH_DELIMITED = 2;
const VALUES_PER_PIECE = 1 << 16;

function startField(field: number, wireType: number, writer = protobuf.Writer.create()): protobuf.Writer {
  return writer.uint32((field << 3) | wireType);
}

export function byteLength(encoded: Encoded): number {
  return encoded.reduce((sum, piece) => sum + piece.length, 0);
}

export function integerField(field: number, value: number): Encoded {
  return [startField(field, VARINT).int64(value).finish()];
}

/** Also one item of a repeated field. */
export function stringField(field: number, value: string): Encoded {
  return stringsField(field, [value]);
}

/** A nested message, or raw bytes. */
export function nestedField(field: number, ...parts: Encoded[]): Encoded {
  const body = parts.flat();
  return [startField(field, LENGTH_DELIMITED).uint64(byteLength(body)).finish(), ...body];
}

export function stringsField(field: number, values: readonly string[]): Encoded {
  return inPieces(values.length, (writer, index) =>
    startField(field, LENGTH_DELIMITED, writer).string(values[index]),
  );
}

/** A packed repeated field. */
export function integersField(field: number, values: ArrayLike<number>): Encoded {
  return nestedField(
    field,
    inPieces(values.length, (writer, index) => writer.int32(values[index])),
  );
}

function inPieces(count: number, write: (writer: protobuf.Writer, index: number) => void): Encoded {
  const pieces: Uint8Array[] = [];
  for (let start = 0; start < count; start += VALUES_PER_PIECE) {
    const writer = protobuf.Writer.create();
    for (let index = start; index < Math.min(start + VALUES_PER_PIECE, count); index++) write(writer, index);
    pieces.push(writer.finish());
  }
  return pieces;
}
