/** An array that TypeScript allocated. It is only an address: no header, length or bounds check. */
@unmanaged
export class Span<T> {
  @inline
  @operator('[]')
  get(index: i32): T {
    return load<T>(this.address(index));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }

  @inline
  address(index: i32): usize {
    return changetype<usize>(this) + (usize(index) << alignof<T>());
  }

  @inline
  from(index: i32): Span<T> {
    return changetype<Span<T>>(this.address(index));
  }
}

/** For a global, until TypeScript binds it. */
// @inline
export function unbound<T>(): T {
  return changetype<T>(0);
}
