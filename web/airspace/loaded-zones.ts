import type { Limit, Reference } from '../api/ground.js';
import type { ZoneInput } from '../api/zones.js';
import type { Coordinates } from '../formats/coordinates.js';
import type { FileVolume } from '../formats/index.js';
import { PackedProperties } from './packed-properties.js';
import { PrismRecipe } from './prism.js';

const TYPES = ['Polygon', 'MultiPolygon', 'Point', 'LineString', 'MultiLineString'];
/** A limit without one is a bare number. */
const REFERENCES: (Reference | undefined)[] = [undefined, 'ellipsoid', 'msl', 'ground'];

/** A geometry whose arrays are made when they are first read. */
function lazily(members: object, unpack: () => unknown): object {
  let coordinates: unknown;
  const get = () => (coordinates ??= unpack());
  const set = (value: unknown) => (coordinates = value);
  return Object.defineProperty({ ...members }, 'coordinates', { get, set, enumerable: true, configurable: true });
}

/** The zones from one piece of a file, field by field: as objects, a city's would take several times the memory. */
export class LoadedZones {
  /** Those of their features in the file. */
  indexes: Uint32Array | Uint16Array;
  fingerprints: Float64Array = new Float64Array();
  size = 0;
  /** The places of those that a saved airspace hides. */
  readonly hidden = new Set<number>();
  #shapes: Uint32Array | Uint16Array;
  readonly #types: Uint8Array;
  /** Of the lower and the upper limit of each. */
  #heights: Float64Array | Float32Array;
  readonly #references: Uint8Array;
  readonly #properties: PackedProperties;
  /** The file's own or, in a list, one that has more members than a type and the coordinates that are packed. */
  #geometries?: (object | [members: object] | undefined)[];
  #sourceIds?: (string | undefined)[];
  /** Those that they have in the store. One that its index makes is left out until it is asked for. */
  #ids?: (string | undefined)[];
  readonly #otherFields: Record<string, unknown[] | undefined> = {};

  constructor(
    readonly group: string | undefined,
    private readonly coordinates: Coordinates,
    private readonly room: number,
  ) {
    this.indexes = new Uint32Array(room);
    this.#shapes = new Uint32Array(room);
    this.#types = new Uint8Array(room);
    this.#heights = new Float64Array(2 * room);
    this.#references = new Uint8Array(2 * room);
    this.#properties = new PackedProperties(room);
  }

  /** Unless `hasArrays`, the geometry's own `coordinates` are not those to show. */
  add(
    { zone, sourceId, index, properties, saved }: FileVolume & { zone: ZoneInput },
    shape: number,
    hasArrays: boolean,
  ): void {
    const { geometry } = zone;
    const place = this.size++;
    this.indexes[place] = index;
    if (saved && !saved.visible) this.hidden.add(place);
    if (sourceId !== undefined) (this.#sourceIds ??= this.#column())[place] = sourceId;
    this.#shapes[place] = shape;
    this.#types[place] = TYPES.indexOf((geometry as { type: string }).type);
    if (hasArrays || countKeys(geometry) > 2)
      (this.#geometries ??= this.#column())[place] = hasArrays ? geometry : [geometry];
    this.#setLimit(2 * place, zone.lower);
    this.#setLimit(2 * place + 1, zone.upper);
    this.#properties.set(place, zone.properties, properties !== undefined && zone.properties === properties);
    for (const key in zone) {
      if (key === 'geometry' || key === 'lower' || key === 'upper' || key === 'properties') continue;
      (this.#otherFields[key] ??= this.#column())[place] = zone[key as keyof ZoneInput];
    }
  }

  /** Once all have been added, and built. */
  finish(fingerprints: Float64Array): void {
    this.fingerprints = fingerprints;
    this.#properties.trim();
    this.#heights = narrowed(this.#heights, Float32Array);
    this.#shapes = narrowed(this.#shapes, Uint16Array);
    this.indexes = narrowed(this.indexes, Uint16Array);
  }

  sourceIdAt(place: number): string | undefined {
    return this.#sourceIds?.[place];
  }

  /** The id that it asks for, if any. */
  wantedIdAt(place: number): string | undefined {
    const id = this.#otherFields.id?.[place] as string | number | undefined;
    return id == null || id === '' ? this.#sourceIds?.[place] : String(id);
  }

  idAt(place: number): string {
    return ((this.#ids ??= this.#column())[place] ??= prefixOf(this.group) + this.indexes[place]);
  }

  /** Undefined for the one that its index makes. */
  setId(place: number, id: string | undefined): void {
    if (id !== undefined || this.#ids) (this.#ids ??= this.#column())[place] = id;
  }

  /** The zones of a saved airspace have groups of their own. */
  groupAt(place: number): string | undefined {
    return this.group ?? (this.#otherFields.group?.[place] as string | undefined);
  }

  readAsAt(place: number): ZoneInput['readAs'] {
    return this.#otherFields.readAs?.[place] as ZoneInput['readAs'];
  }

  recipeAt(place: number): PrismRecipe {
    const { coordinates } = this;
    const [shape, stored] = [this.#shapes[place], this.#geometries?.[place]];
    const members = stored ? Array.isArray(stored) && (stored[0] as object) : { type: TYPES[this.#types[place]] };
    const input = {
      geometry: members ? lazily(members, () => coordinates.unpack(shape)) : stored!,
      lower: this.#limitAt(2 * place),
      upper: this.#limitAt(2 * place + 1),
      properties: this.#properties.get(place),
      sourceId: this.sourceIdAt(place),
    };
    for (const key in this.#otherFields) {
      if (place in this.#otherFields[key]!) Reflect.set(input, key, this.#otherFields[key]![place]);
    }
    Reflect.set(input, 'group', this.groupAt(place));
    for (const key in input) if (Reflect.get(input, key) === undefined) Reflect.deleteProperty(input, key);
    return new PrismRecipe(input, coordinates, shape, this.fingerprints[place]);
  }

  #column<T>(): T[] {
    return new Array<T>(this.room);
  }

  #setLimit(at: number, limit: Limit): void {
    this.#heights[at] = typeof limit === 'number' ? limit : limit.height;
    if (typeof limit !== 'number') this.#references[at] = Math.max(REFERENCES.indexOf(limit.reference), 0);
  }

  #limitAt(at: number): Limit {
    const [height, reference] = [this.#heights[at], REFERENCES[this.#references[at]]];
    return reference ? { height, reference } : height;
  }
}

/** Of the ids that a load makes up. */
export function prefixOf(group: string | undefined): string {
  return group === undefined ? 'zone-' : `${group}-`;
}

/** As an array of a smaller type, if that loses nothing. */
function narrowed<Wide extends ArrayLike<number>, Narrow extends ArrayLike<number>>(
  wide: Wide,
  type: new (numbers: ArrayLike<number>) => Narrow,
): Wide | Narrow {
  const narrow = new type(wide);
  for (let i = 0; i < wide.length; i++) if (narrow[i] !== wide[i]) return wide;
  return narrow;
}

function countKeys(object: object): number {
  let count = 0;
  for (const key in object) if (key) count++;
  return count;
}
