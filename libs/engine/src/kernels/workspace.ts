import { setFlagsFromString } from 'node:v8';

const PAGE_BYTES = 65536;
const MAX_PAGES = 65536;
/** The first page holds the kernels' own constants. */
const FIRST_FREE_BYTE = PAGE_BYTES;
const CACHE_LINE_BYTES = 64;

export const WORKSPACE_LIMIT_BYTES = PAGE_BYTES * MAX_PAGES - FIRST_FREE_BYTE;

interface ViewType<View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

export function compileKernels(base64: string): WebAssembly.Module {
  // V8 cannot swap a running loop for its optimised form, and a kernel is one long loop.
  setFlagsFromString('--no-liftoff');
  return new WebAssembly.Module(Buffer.from(base64, 'base64'));
}

type Bindings = Readonly<Record<string, ArrayBufferView | number | boolean>>;

export interface Attachment {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly globals: Bindings;
}

export function attachKernels<Kernels>({ module, memory, globals }: Attachment): Kernels {
  const kernels = new WebAssembly.Instance(module, { env: { memory } }).exports;
  setGlobals(kernels, globals);
  return kernels as Kernels;
}

function setGlobals(kernels: unknown, values: Bindings): void {
  for (const [name, value] of Object.entries(values)) {
    (kernels as Record<string, WebAssembly.Global>)[name].value =
      typeof value === 'object' ? value.byteOffset : Number(value);
  }
}

/**
 * A module's kernels and their memory. TypeScript allocates; kernels take each array's `byteOffset`.
 * The memory is shared, so views stay valid when it grows.
 */
export class Workspace<Kernels> {
  readonly memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  readonly kernels: Kernels;
  private buffer = this.memory.buffer;
  private used = FIRST_FREE_BYTE;

  constructor(private readonly module: WebAssembly.Module) {
    this.kernels = attachKernels({ module, memory: this.memory, globals: {} });
  }

  get bytes(): number {
    return this.buffer.byteLength;
  }

  /** A zeroed array, followed by slack so that a vector may run past its end. */
  allocate<View>(type: ViewType<View>, length: number): View {
    const oldEnd = this.bytes;
    const start = this.scratch(length * type.BYTES_PER_ELEMENT);
    // V8 fills shared memory one element at a time, so wide ones are quickest.
    if (oldEnd > start)
      new Float64Array(this.buffer, start, (Math.min(this.used, oldEnd) - start) / 8).fill(0);
    return new type(this.buffer, start, length);
  }

  /** The address of bytes that only kernels use. They are not zeroed, so those never used cost nothing. */
  scratch(bytes: number): number {
    const start = this.used;
    const end = start + (Math.ceil(bytes / CACHE_LINE_BYTES) + 1) * CACHE_LINE_BYTES;
    if (end > WORKSPACE_LIMIT_BYTES)
      throw new RangeError('This needs more than the 4 GiB that one thread can use.');
    if (end > this.bytes) {
      this.memory.grow(Math.ceil((end - this.bytes) / PAGE_BYTES));
      this.buffer = this.memory.buffer;
    }
    this.used = end;
    return start;
  }

  /** Sets the kernels' exported globals by name. An array stands for its address. */
  bind(values: Bindings): void {
    setGlobals(this.kernels, values);
  }

  /** What another thread needs to run these kernels on this memory: the globals as they are now, but for `own`. */
  attachment(own: Bindings): Attachment {
    const globals = Object.entries(this.kernels as WebAssembly.Exports).flatMap(([name, exported]) =>
      exported instanceof WebAssembly.Global ? [[name, exported.value as number] as const] : [],
    );
    return { module: this.module, memory: this.memory, globals: { ...Object.fromEntries(globals), ...own } };
  }

  /** Runs `work`, then frees all that it allocated. */
  scoped<Result>(work: () => Result): Result {
    const mark = this.used;
    try {
      return work();
    } finally {
      this.used = mark;
    }
  }
}
