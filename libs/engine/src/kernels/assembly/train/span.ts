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

/** Four vectors, which fill a cache line. */
// @inline
export function copyFour(from: usize, to: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

/** Of four vectors of integers. */
// @inline
export function sumFour(at: usize): v128 {
  return i32x4.add(
    i32x4.add(v128.load(at), v128.load(at, 16)),
    i32x4.add(v128.load(at, 32), v128.load(at, 48)),
  );
}
