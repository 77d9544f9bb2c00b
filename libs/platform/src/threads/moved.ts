/** A task's result whose buffers pass to the caller without a copy. The thread loses them. */
export class Moved<Value> {
  constructor(
    readonly value: Value,
    readonly buffers: ArrayBuffer[],
  ) {}
}
