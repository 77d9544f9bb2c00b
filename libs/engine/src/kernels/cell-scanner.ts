import { base64 } from './generated/cells.js';
import { compileKernels, Workspace } from './workspace.js';

interface CellKernels {
  scanCells(
    text: number,
    length: number,
    delimiter: number,
    values: number,
    kinds: number,
    ends: number,
    lineEnds: number,
  ): number;
}

const LINE_FEED = 10;
/** Up to here a loop copies text faster than a call into the runtime. */
const SHORT_TEXT = 32;

let workspace: Workspace<CellKernels> | undefined;

/** Finds the cells of delimited lines, and reads their plain numbers. assembly/cells explains the arrays. */
export class CellScanner {
  values: Float64Array = new Float64Array(0);
  kinds: Uint8Array = new Uint8Array(0);
  ends: Int32Array = new Int32Array(0);
  lineEnds: Int32Array = new Int32Array(0);
  private codes: Uint16Array = new Uint16Array(0);

  /** Returns the number of lines. The last one need not end in a line feed. */
  scan(text: string, delimiter = LINE_FEED): number {
    workspace ??= new Workspace(compileKernels(base64));
    if (text.length >= this.codes.length) this.allocate(workspace, 2 * text.length + 1);
    const { codes, values, kinds, ends, lineEnds } = this;
    if (text.length > SHORT_TEXT)
      Buffer.from(codes.buffer, codes.byteOffset, codes.byteLength).write(text, 'utf16le');
    else for (let at = 0; at < text.length; at++) codes[at] = text.charCodeAt(at);
    codes[text.length] = LINE_FEED;
    const length = text.endsWith('\n') ? text.length : text.length + 1;
    return workspace.kernels.scanCells(
      codes.byteOffset,
      length,
      delimiter,
      values.byteOffset,
      kinds.byteOffset,
      ends.byteOffset,
      lineEnds.byteOffset,
    );
  }

  /** Any character may end a cell. Room that is never used costs nothing. */
  private allocate(from: Workspace<CellKernels>, characters: number): void {
    this.codes = from.allocate(Uint16Array, characters);
    this.values = from.allocate(Float64Array, characters);
    this.kinds = from.allocate(Uint8Array, characters);
    this.ends = from.allocate(Int32Array, characters);
    this.lineEnds = from.allocate(Int32Array, characters);
  }
}
