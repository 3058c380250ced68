import type { Datum, LoadOptions } from '../api/files.js';
import type { ZoneInput } from '../api/zones.js';
import { GridError, messageOf, shown } from '../error.js';
import { checkCrs } from './datum.js';
import { Sun } from './daylight.js';
import { Doubt } from './doubt.js';
import { ed269Sources, isEd269Zone } from './ed269.js';
import { checkVersion, GENERATOR } from './export/mark.js';
import { FeetCheck } from './feet.js';
import { Fields, folded, isObject, type JsonObject } from './fields.js';
import { geometryOf, radiusOf } from './footprint.js';
import { geoJsonSources } from './geojson.js';
import { colorOf, idOf, nameOf } from './labels.js';
import { Limits } from './limits.js';
import { NAMES } from './names.js';
import { checkReadOptions } from './options.js';
import { activeWindowsOf, hasPeriods } from './periods.js';
import { isReadFeature, type Source } from './source.js';
import type { Work } from './work.js';

/** One footprint between two limits, or the fault for which it cannot be read. */
export type FileVolume = {
  /** That of its feature in the file. */
  index: number;
  /** The file's id for it, which other volumes may share. */
  sourceId: string | undefined;
  /** That of its coordinates, which are the file's own, unchecked, and have yet to be shifted to WGS 84. */
  datum: Datum | undefined;
  /** The copy of the file's properties that was made for it alone. */
  properties?: JsonObject;
  /** If it is from a saved airspace. Its `zone` then has the fields of its kind, its `group` and its `sourceId`. */
  saved?: { kind: 'prism' | 'corridor' | 'cells' | 'combined'; visible: boolean };
} & (
  | {
      /** Each limit is `{ height, reference }` or `Infinity`. It has an `id` only from the zone function. */
      zone: ZoneInput;
      fault: undefined;
    }
  | { zone: undefined; fault: GridError }
);

const NO_OVERRIDES: Partial<ZoneInput> = {};
const OVERRIDABLE = 'id name geometry radius lower upper reference active color properties role geodesic'.split(' ');
const IS_OVERRIDABLE = new Set(OVERRIDABLE);
const ROLES = new Map<string, 'keep-in' | 'keep-out'>([
  ['keepin', 'keep-in'],
  ['dfence', 'keep-in'],
  ['keepout', 'keep-out'],
]);

/** Turns the features of one file into zones. It throws only for faults of the options or of the whole file. */
export class ZoneReader {
  readonly #feet = new FeetCheck();

  /** It never looks at coordinates, except through `unpack`, which gives a geometry with arrays for them. */
  constructor(
    private readonly options: LoadOptions,
    private readonly unpack = (geometry: object) => geometry,
  ) {
    checkReadOptions(options);
  }

  /** Takes note of what a JSON document says beside its list of features. */
  readHeader(document: unknown): void {
    if (!isObject(document)) return;
    if (document.generator === GENERATOR) checkVersion(document.version);
    checkCrs(document.crs, this.options.datum);
    this.#feet.scan(new Fields({ ...document, features: null, UASZoneList: null, geometry: null, coordinates: null }));
  }

  /** Appends the volumes of a feature, which is told apart by its own content. */
  read(feature: unknown, index: number, volumes: FileVolume[]): void {
    const sources = isReadFeature(feature)
      ? [feature].flat()
      : isEd269Zone(feature)
        ? ed269Sources(feature)
        : geoJsonSources(feature);
    for (const source of sources) volumes.push(this.#volumeOf(source, index));
  }

  /** Throws if what was read cannot be trusted, given the whole file. */
  finish(): Work {
    return this.#feet.judge();
  }

  #volumeOf(source: Source, index: number): FileVolume {
    const fields = new Fields(source.properties);
    const sourceId = idOf(source.id, fields);
    const datum = source.datum ?? this.options.datum;
    if (!this.options.unit) this.#feet.scan(fields, source.notes);
    const properties = { ...source.properties };
    const overrides = this.overridesOf(properties, index);
    try {
      const zone = this.#zoneOf(source, fields, overrides, properties);
      return { index, sourceId, datum, properties, zone, fault: undefined };
    } catch (fault) {
      if (!(fault instanceof GridError)) throw fault;
      return { index, sourceId, datum, properties, zone: undefined, fault };
    }
  }

  /** What the zone function returns is taken first, and the file is read only for the rest. */
  #zoneOf(source: Source, fields: Fields, overrides: Partial<ZoneInput>, properties: JsonObject): ZoneInput {
    const { options } = this;
    const role = overrides.role ?? roleOf(fields) ?? source.implied?.role;
    const doubt = new Doubt(role);
    const { implied } = source.keepIn && doubt.takesSmaller() ? source.with(source.keepIn()) : source;

    // The footprint goes first, so that nobody is asked for the limits of what is no zone.
    if (!overrides.geometry) checkCrs(source.crs, options.datum);
    const geometry = geometryOf(source, overrides);
    const radius = radiusOf(geometry, source, fields, overrides, doubt);
    const zone: ZoneInput = {
      geometry,
      lower: Infinity,
      upper: Infinity,
      properties: overrides.properties ?? properties,
    };
    const limits = source.limits === source.properties ? fields : new Fields(source.limits);
    new Limits(source, limits, overrides, options, this.#feet, doubt).addTo(zone);

    const name = overrides.name ?? nameOf(fields) ?? implied?.name;
    const color = overrides.color ?? colorOf(fields) ?? implied?.color;
    const active = overrides.active ?? (hasPeriods(fields) ? this.#activeOf(fields, geometry, doubt) : implied?.active);
    const geodesic = overrides.geodesic ?? implied?.geodesic ?? options.geodesic;
    if (overrides.id != null) zone.id = overrides.id;
    if (name !== undefined) zone.name = name;
    if (color !== undefined) zone.color = color;
    if (radius !== undefined) zone.radius = radius;
    if (active !== undefined) zone.active = active;
    if (role !== undefined) zone.role = role;
    if (geodesic !== undefined) zone.geodesic = geodesic;
    if (doubt.wasSettled) zone.readAs = role ?? 'keep-out';
    return zone;
  }

  #activeOf(fields: Fields, geometry: object, doubt: Doubt): ZoneInput['active'] {
    let sun: Sun | undefined;
    return activeWindowsOf(fields, { doubt, sun: () => (sun ??= new Sun(this.unpack(geometry))) });
  }

  /** What the zone function returns. */
  overridesOf(properties: JsonObject, index: number): Partial<ZoneInput> {
    const { zone } = this.options;
    let result: unknown;
    try {
      result = zone?.(properties, index);
    } catch (cause) {
      throw badZoneFunction(`threw on feature ${index}: ${messageOf(cause)}`, { cause, index });
    }
    if (result == null) return NO_OVERRIDES;
    if (!isObject(result) || result instanceof Promise) {
      const found = result instanceof Promise ? 'a promise' : shown(result);
      throw badZoneFunction(`returned ${found}, not an object such as { lower, upper }.`, { value: result, index });
    }
    // It may hand the properties back along with its own fields.
    for (const key in result) {
      if (IS_OVERRIDABLE.has(key) || key in properties || result[key] === undefined) continue;
      throw badZoneFunction(`returned ${shown(key)}. A zone has only ${OVERRIDABLE.join(', ')}.`, {
        problem: 'unknown-name',
        name: key,
        index,
      });
    }
    return result;
  }
}

function badZoneFunction(fault: string, details: Record<string, unknown>): GridError {
  return new GridError('invalid-option', `The zone function ${fault}`, details);
}

function roleOf(properties: Fields): ZoneInput['role'] {
  if (properties.keys(NAMES.role).length === 0) return undefined;
  const roles = properties.all(NAMES.role).map(({ value }) => typeof value === 'string' && ROLES.get(folded(value)));
  return roles.find(Boolean) || undefined;
}
