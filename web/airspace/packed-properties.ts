type Properties = Record<string, unknown>;

/** With more, to look for the right one would take long, and the objects cost little beyond their values. */
const MOST_NAME_LISTS = 16;
const AS_GIVEN = 255;

/** The properties of some zones as one list of values, since the features of a file share a few lists of names. */
export class PackedProperties {
  readonly #nameLists: string[][] = [];
  /** For each zone: the index of its names, or `AS_GIVEN` if its one value is the object. */
  readonly #names: Uint8Array;
  readonly #starts: Uint32Array;
  #values: unknown[] = [];

  constructor(size: number) {
    this.#names = new Uint8Array(size);
    this.#starts = new Uint32Array(size);
  }

  /** Unless `isOurs`, someone may expect to get this very object back. */
  set(place: number, properties: Properties | undefined, isOurs: boolean): void {
    const values = this.#values;
    this.#starts[place] = values.length;
    this.#names[place] = isOurs ? this.#namesOf(properties!) : AS_GIVEN;
    if (this.#names[place] === AS_GIVEN) values.push(properties);
    else for (const name in properties) values.push(properties[name]);
  }

  /** It may be a new object each time. */
  get(place: number): Properties | undefined {
    const start = this.#starts[place];
    if (this.#names[place] === AS_GIVEN) return this.#values[start] as Properties | undefined;
    return Object.fromEntries(this.#nameLists[this.#names[place]].map((name, i) => [name, this.#values[start + i]]));
  }

  /** Gives up the room that is spare. */
  trim(): void {
    this.#values = this.#values.slice();
  }

  #namesOf(properties: Properties): number {
    const lists = this.#nameLists;
    for (let i = 0; i < lists.length; i++) if (hasNames(properties, lists[i])) return i;
    if (lists.length === MOST_NAME_LISTS) return AS_GIVEN;
    const names = Object.keys(properties);
    return hasNames(properties, names) ? lists.push(names) - 1 : AS_GIVEN;
  }
}

function hasNames(properties: Properties, names: string[]): boolean {
  let count = 0;
  for (const name in properties) if (count === names.length || name !== names[count++]) return false;
  return count === names.length;
}
