/** A typed array that can be appended to. */
export class Column<T extends Float64Array | Uint32Array> {
  length: number;

  constructor(public items: T) {
    this.length = items.length;
  }

  /** Makes room for so many more. `items` may be another array afterwards. */
  reserve(count: number): void {
    if (this.length + count <= this.items.length) return;
    const grown = new (this.items.constructor as new (length: number) => T)(2 * this.length + count);
    grown.set(this.used);
    this.items = grown;
  }

  /** Returns where the new items start. */
  extend(count: number): number {
    this.reserve(count);
    return (this.length += count) - count;
  }

  push(value: number): void {
    const at = this.extend(1);
    this.items[at] = value;
  }

  get used(): T {
    return this.items.subarray(0, this.length) as T;
  }

  /** Gives up the room that is spare. */
  trimmed(): T {
    if (this.items.length > this.length) this.items = this.items.slice(0, this.length) as T;
    return this.items;
  }
}
