/** The ids that are a prefix and a number, as a handle + 1 for each number. */
interface Series {
  handles: Uint32Array;
  size: number;
}

const NUMBER = /^(0|[1-9]\d*)$/;

/** Handles by id. The ids that a load makes up, such as 'zone-17', take four bytes each, and no string. */
export class IdTable {
  readonly #handles = new Map<string, number>();
  /** Each prefix ends with a hyphen. */
  readonly #series = new Map<string, Series>();

  get(id: string): number | undefined {
    const handle = this.#handles.get(id);
    if (handle !== undefined || this.#series.size === 0 || typeof id !== 'string') return handle;
    const cut = id.lastIndexOf('-') + 1;
    const [series, number] = [this.#series.get(id.slice(0, cut)), id.slice(cut)];
    const found = series && NUMBER.test(number) && series.handles[Number(number)];
    return found ? found - 1 : undefined;
  }

  /** The id is free. */
  set(id: string, handle: number): void {
    this.#handles.set(id, handle);
  }

  /** As `set`, for the id that is `prefix` and `number`. Returns false if it is not free. */
  setNumbered(id: string, prefix: string, number: number, handle: number): boolean {
    if (this.#handles.size > 0 && this.#handles.has(id)) return false;
    let series = this.#series.get(prefix);
    if (!series) this.#series.set(prefix, (series = { handles: new Uint32Array(), size: 0 }));
    if (number >= series.handles.length) {
      const known = series.handles;
      (series.handles = new Uint32Array(16 + number + (number >> 2))).set(known);
    }
    if (series.handles[number] !== 0) return false;
    series.handles[number] = handle + 1;
    series.size++;
    return true;
  }

  delete(id: string): void {
    if (this.#handles.delete(id) || this.get(id) === undefined) return;
    const prefix = id.slice(0, id.lastIndexOf('-') + 1);
    const series = this.#series.get(prefix)!;
    series.handles[Number(id.slice(prefix.length))] = 0;
    if (--series.size === 0) this.#series.delete(prefix);
  }
}
