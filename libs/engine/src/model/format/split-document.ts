import { TooLargeError } from '../../table/input-error.js';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');
const TREES_KEY = Buffer.from('trees');
const PIECE_BYTES = 2 ** 20;
const MOST_HELD_BYTES = 2 ** 28;

export interface TreeSink {
  beginList(): void;
  /** Some of the current tree's nodes, as the inside of a JSON array. */
  addNodes(text: string): void;
  endTree(): void;
}

/**
 * Cuts each tree's nodes out of a streamed document and hands them on in pieces, so that no string
 * grows with the model. It only follows strings and brackets; JSON.parse judges every piece.
 */
export class DocumentSplitter {
  private readonly outline = new HeldBytes();
  private readonly nodes = new HeldBytes();
  private depth = 0;
  /** The depth inside the current list of trees; 0 outside any. */
  private listDepth = 0;
  private inTree = false;
  private inString = false;
  private isEscaped = false;
  /** How many bytes of the latest string spell "trees"; -1 if it is something else. */
  private matched = -1;

  constructor(private readonly sink: TreeSink) {}

  write(chunk: Uint8Array): void {
    let from = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (this.inString) this.readString(byte);
      else if (byte === QUOTE) [this.inString, this.matched] = [true, 0];
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        if (!this.open(byte)) continue;
        this.outline.add(chunk.subarray(from, (from = at + 1)));
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
        if (!this.close()) continue;
        this.flushNodes(chunk.subarray(from, (from = at)));
        this.sink.endTree();
      } else if (byte === COMMA) {
        this.matched = -1;
        const isBetweenNodes = this.inTree && this.depth === this.listDepth + 1;
        if (!isBetweenNodes || this.nodes.length + at - from < PIECE_BYTES) continue;
        this.flushNodes(chunk.subarray(from, at));
        from = at + 1;
      }
    }
    (this.inTree ? this.nodes : this.outline).add(chunk.subarray(from));
  }

  /** The document with every tree left empty. */
  end(): string {
    return this.outline.take();
  }

  private readString(byte: number): void {
    if (this.isEscaped) this.isEscaped = false;
    else if (byte === QUOTE) this.inString = false;
    else {
      this.isEscaped = byte === BACKSLASH;
      if (this.matched >= 0) this.matched = byte === TREES_KEY[this.matched] ? this.matched + 1 : -1;
    }
  }

  /** Whether a tree begins here. */
  private open(byte: number): boolean {
    const followsKey = this.matched === TREES_KEY.length;
    this.matched = -1;
    this.depth++;
    if (byte !== OPEN_LIST || this.inTree) return false;
    if (this.listDepth > 0) return (this.inTree = this.depth === this.listDepth + 1);
    if (followsKey) {
      this.listDepth = this.depth;
      this.sink.beginList();
    }
    return false;
  }

  /** Whether a tree ends here. */
  private close(): boolean {
    this.depth--;
    if (this.depth < this.listDepth) this.listDepth = 0;
    if (!this.inTree || this.depth !== this.listDepth) return false;
    this.inTree = false;
    return true;
  }

  private flushNodes(last: Uint8Array): void {
    this.nodes.add(last);
    this.sink.addNodes(this.nodes.take());
  }
}

class HeldBytes {
  length = 0;
  private parts: Uint8Array[] = [];

  add(part: Uint8Array): void {
    this.length += part.length;
    if (this.length > MOST_HELD_BYTES)
      throw new TooLargeError('Apart from its trees, a model may take up to 256 MB.');
    // A view would keep its whole chunk alive.
    this.parts.push(Buffer.from(part));
  }

  take(): string {
    const text = new TextDecoder().decode(Buffer.concat(this.parts));
    [this.parts, this.length] = [[], 0];
    return text;
  }
}
