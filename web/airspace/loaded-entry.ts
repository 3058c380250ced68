import type { Limit } from '../api/ground.js';
import type { Zone, ZoneInput } from '../api/zones.js';
import type { Coordinates } from '../formats/coordinates.js';
import { PrismRecipe } from './prism.js';
import { Entry } from './entry.js';

/** A zone of a file, on its way into the store. */
export interface FileEntry extends Entry {
  /** That of its feature. */
  readonly index: number;
  readonly wantedId: string | undefined;
}

/** A geometry whose arrays are made when they are first read. */
function lazily(members: object, unpack: () => unknown): object {
  let coordinates: unknown;
  const get = () => (coordinates ??= unpack());
  const set = (value: unknown) => (coordinates = value);
  return Object.defineProperty({ ...members }, 'coordinates', { get, set, enumerable: true, configurable: true });
}

/** The zones from one piece of a file, field by field: as objects, a city's would keep the garbage collector busy. */
export class LoadedZones {
  readonly sourceIds: (string | undefined)[] = [];
  readonly ids: (string | undefined)[] = [];
  /** Those of their features in the file. */
  readonly indexes: number[] = [];
  fingerprints: Float64Array = new Float64Array();
  readonly #shapes: number[] = [];
  /** The file's own, or else just its type, or else its members but the coordinates, in a list. */
  readonly #geometries: (object | string | [members: object])[] = [];
  /** The lower and the upper limit of each. */
  readonly #heights: number[] = [];
  readonly #references: unknown[] = [];
  readonly #properties: ZoneInput['properties'][] = [];
  readonly #otherFields: Record<string, unknown[]> = {};

  constructor(
    readonly group: string | undefined,
    private readonly coordinates: Coordinates,
  ) {}

  /** Unless `hasArrays`, the geometry's own `coordinates` are not those to show. */
  add(zone: ZoneInput, sourceId: string | undefined, index: number, shape: number, hasArrays: boolean): LoadedEntry {
    const { geometry, lower, upper } = zone;
    const place = this.indexes.push(index) - 1;
    if (sourceId !== undefined) this.sourceIds[place] = sourceId;
    if (zone.id != null && zone.id !== '') this.ids[place] = String(zone.id);
    this.#shapes.push(shape);
    this.#geometries.push(
      hasArrays ? geometry : Object.keys(geometry).length > 2 ? [geometry] : (geometry as { type: string }).type,
    );
    this.#addLimit(lower);
    this.#addLimit(upper);
    this.#properties.push(zone.properties);
    for (const key in zone) {
      if (key === 'geometry' || key === 'lower' || key === 'upper' || key === 'properties') continue;
      (this.#otherFields[key] ??= [])[place] = zone[key as keyof ZoneInput];
    }
    return new LoadedEntry(this, place);
  }

  recipeAt(place: number): PrismRecipe {
    const { coordinates } = this;
    const [shape, stored] = [this.#shapes[place], this.#geometries[place]];
    const members = typeof stored === 'string' ? { type: stored } : Array.isArray(stored) && (stored[0] as object);
    const input = {
      geometry: members ? lazily(members, () => coordinates.unpack(shape)) : (stored as object),
      lower: this.#limitAt(2 * place),
      upper: this.#limitAt(2 * place + 1),
      properties: this.#properties[place],
      sourceId: this.sourceIds[place],
    };
    for (const key in this.#otherFields) {
      if (place in this.#otherFields[key]) Reflect.set(input, key, this.#otherFields[key][place]);
    }
    Reflect.set(input, 'group', this.groupAt(place));
    for (const key in input) if (Reflect.get(input, key) === undefined) Reflect.deleteProperty(input, key);
    return new PrismRecipe(input, coordinates, shape, this.fingerprints[place]);
  }

  /** The zones of a saved airspace have groups of their own. */
  groupAt(place: number): string | undefined {
    return this.group ?? (this.#otherFields.group?.[place] as string | undefined);
  }

  #addLimit(limit: Limit): void {
    this.#heights.push(typeof limit === 'number' ? limit : limit.height);
    this.#references.push(typeof limit === 'number' ? undefined : limit.reference);
  }

  #limitAt(at: number): Limit {
    const [height, reference] = [this.#heights[at], this.#references[at]];
    return reference ? ({ height, reference } as Limit) : height;
  }
}

/** A zone from a file. Of a city's, few are ever looked at, so it makes nothing until it is. */
export class LoadedEntry extends Entry {
  #recipe?: PrismRecipe;

  constructor(
    private readonly zones: LoadedZones,
    private readonly place: number,
  ) {
    super('');
  }

  /** The id that it asks for, if any. */
  get wantedId(): string | undefined {
    return this.zones.ids[this.place] ?? this.sourceId;
  }

  get sourceId(): string | undefined {
    return this.zones.sourceIds[this.place];
  }

  get index(): number {
    return this.zones.indexes[this.place];
  }

  get fingerprint(): number {
    return this.zones.fingerprints[this.place];
  }

  get group(): string | undefined {
    return this.zones.groupAt(this.place);
  }

  get recipe(): PrismRecipe {
    return (this.#recipe ??= this.zones.recipeAt(this.place));
  }

  describe(): Partial<Zone> {
    return { ...this.recipe.input };
  }
}
