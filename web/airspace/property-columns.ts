type Properties = Record<string, unknown>;

/** With more, an object costs little beyond its values. */
const MOST_COLUMNS = 8;

/** The properties of some zones. Those with the same few names as the first are kept name by name, without objects. */
export class PropertyColumns {
  #names?: string[];
  #columns: unknown[][] = [];
  /** Null for a zone that has none. */
  #objects?: (Properties | null | undefined)[];

  constructor(private readonly size: number) {}

  /** Unless `isOurs`, someone may expect to get this very object back. */
  set(place: number, properties: Properties | undefined, isOurs: boolean): void {
    if (isOurs && this.#spread(place, properties!)) return;
    (this.#objects ??= new Array<Properties>(this.size))[place] = properties ?? null;
  }

  /** It may be a new object each time. */
  get(place: number): Properties | undefined {
    const object = this.#objects?.[place];
    if (object !== undefined) return object ?? undefined;
    return Object.fromEntries(this.#names!.map((name, i) => [name, this.#columns[i][place]]));
  }

  #spread(place: number, properties: Properties): boolean {
    if (!this.#names) {
      const names = Object.keys(properties);
      this.#names = names.length > MOST_COLUMNS ? [] : names;
      this.#columns = this.#names.map(() => new Array<unknown>(this.size));
    }
    let count = 0;
    for (const name in properties) {
      if (name !== this.#names[count]) return false;
      this.#columns[count++][place] = properties[name];
    }
    return count === this.#names.length;
  }
}
