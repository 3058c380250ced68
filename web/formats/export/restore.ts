// Reads the features of a saved airspace, also after a GIS has saved them again.

import type { Zone, ZoneInput } from '../../api/zones.js';
import { GridError, shown } from '../../error.js';
import { inSteps, mapped } from '../../runtime/steps.js';
import type { Coordinates } from '../coordinates.js';
import { isObject, type JsonObject } from '../fields.js';
import type { FileVolume, ZoneReader } from '../reader.js';
import type { Work } from '../work.js';
import { FIELDS, propertyOf, SIDES, sumsOf, TRAITS, UNLIMITED, type Kind } from './columns.js';
import { checkVersion, isSaved, MARK } from './mark.js';
import type { Polygons } from '../sketch.js';

/** Some programs write lists and objects as text, and truth as 0 and 1. */
const NESTED = new Set([
  'active',
  'footprint',
  'outlineSums',
  'heights',
  'time',
  'times',
  'domain',
  'ramp',
  'codes',
  'geosot',
  'values',
  'colors',
  'include',
  'within',
  'exclude',
]);
const BOOLEANS = new Set(['visible', 'geodesic']);
/** Degrees for each position. A GIS may round them to seven decimals. */
const ROUNDING = 2e-7;

/** Features that a GIS has added have no mark. Outlines that only stand for zones are let go, with `coordinates`. */
export function* readSaved(
  features: unknown[],
  firstIndex: number,
  coordinates: Coordinates | undefined,
  reader: ZoneReader,
): Work<{ volumes: FileVolume[]; coordinates?: Coordinates }> {
  const volumes: FileVolume[] = [];
  let hasOutlines = false;
  for (const [place, feature] of (features as JsonObject[]).entries()) {
    if (isSaved(feature)) {
      volumes.push(yield* volumeOf(feature, firstIndex + place, coordinates, reader));
      hasOutlines ||= (feature.properties as JsonObject).outlineSums != null;
    } else reader.read(feature, firstIndex + place, volumes);
    if (place % 8 === 0) yield;
  }
  if (!hasOutlines || !coordinates) return { volumes, coordinates };
  for (const { zone } of volumes)
    if (zone?.geometry) yield void (zone.geometry = yield* coordinates.withArraysInSteps(zone.geometry));
  return { volumes };
}

function* volumeOf(
  feature: JsonObject,
  index: number,
  packed: Coordinates | undefined,
  reader: ZoneReader,
): Work<FileVolume> {
  const columns = feature.properties as JsonObject;
  checkVersion(columns[MARK]);
  const zone: JsonObject = { sourceId: undefined };
  const properties: [string, unknown][] = [];
  for (const column in columns) {
    const name = propertyOf(column);
    if (name !== undefined) properties.push([name, columns[column]]);
  }
  if (properties.length > 0 || columns.properties != null) zone.properties = Object.fromEntries(properties);
  const overrides = reader.overridesOf((zone.properties ?? {}) as JsonObject, index);
  const given = columns.id ?? feature.id;
  const id = typeof given === 'string' || typeof given === 'number' ? `${given}` : undefined;

  try {
    const kind = columns.kind as Kind;
    if (!Object.hasOwn(FIELDS, kind)) throw badColumn('kind', kind, `is not one of ${Object.keys(FIELDS).join(', ')}`);
    for (const names of [TRAITS, FIELDS[kind]]) {
      for (const name of names) if (columns[name] != null) zone[name] = valueOf(columns, name);
    }
    for (const [side, referenceName] of SIDES) {
      const [height, reference] = [columns[side], columns[referenceName]];
      if (height != null) zone[side] = reference == null ? height : { height, reference };
      else if (reference === UNLIMITED) zone[side] = Infinity;
    }
    if (Array.isArray(zone.time)) [zone.time] = zone.time as unknown[];
    if (zone.geosot) zone.geosot = yield* geosotOf(zone.geosot);
    yield* addShape(zone, kind, feature.geometry, columns, packed);

    const { visible = true, ...input } = zone as Partial<Zone>;
    const { group } = input;
    if (group !== undefined && typeof group !== 'string') throw badColumn('group', group, 'is not text');
    for (const [name, value] of Object.entries(kind === 'prism' ? overrides : {}))
      if (value != null) Reflect.set(input, name, value);
    input.id = overrides.id ?? id;
    const saved = { kind, visible: Boolean(visible) };
    return { index, sourceId: id, datum: undefined, zone: input as ZoneInput, fault: undefined, saved };
  } catch (fault) {
    if (!(fault instanceof GridError)) throw fault;
    return { index, sourceId: id, datum: undefined, zone: undefined, fault };
  }
}

function badColumn(name: string, value: unknown, fault: string): GridError {
  return new GridError('invalid-file', `Its ${name}, ${shown(value)}, ${fault}.`, {
    problem: 'bad-value',
    name,
    value,
  });
}

function valueOf(columns: JsonObject, name: string): unknown {
  const value = columns[name];
  if (BOOLEANS.has(name) && (value === 0 || value === 1)) return value === 1;
  if (typeof value !== 'string' || !NESTED.has(name)) return value;
  try {
    return JSON.parse(value);
  } catch {
    throw badColumn(name, value, 'is not JSON. It may have been cut short');
  }
}

function* geosotOf(saved: unknown): Work<object> {
  try {
    const { codes, heights, levels } = saved as { codes: string[]; heights?: number[]; levels: number[] };
    const wide = new BigUint64Array(codes.length);
    yield* inSteps(codes.length, (i) => (wide[i] = BigInt(codes[i])));
    return {
      codes: wide,
      ...(heights && { heights: yield* filledWith(new Uint32Array(heights.length), heights) }),
      levels: yield* filledWith(new Uint8Array(levels.length), levels),
    };
  } catch {
    throw badColumn('geosot', saved, 'is not lists of codes, heights and levels');
  }
}

function* filledWith<T extends Uint8Array | Uint32Array>(array: T, numbers: number[]): Work<T> {
  yield* inSteps(numbers.length, (i) => (array[i] = numbers[i]));
  return array;
}

function* withArrays(shape: unknown, packed?: Coordinates): Work<JsonObject | undefined> {
  if (!isObject(shape)) return undefined;
  return packed ? ((yield* packed.withArraysInSteps(shape)) as JsonObject) : shape;
}

/** An outline that has been redrawn is the new footprint. It cannot stand for cells or a combination. */
function* addShape(zone: JsonObject, kind: Kind, geometry: unknown, columns: JsonObject, packed?: Coordinates): Work {
  const isOutline = columns.outlineSums != null;
  if (kind === 'corridor') yield* addRoute(zone, (yield* withArrays(geometry, packed))?.coordinates);
  else if (isOutline && isRedrawn(yield* withArrays(geometry, packed), valueOf(columns, 'outlineSums'))) {
    if (kind !== 'prism') {
      const message = `Its outline has been redrawn, which cannot change a zone that is ${kind}.`;
      throw new GridError('invalid-file', message, { problem: 'redrawn', kind });
    }
    Object.assign(zone, { geometry, radius: undefined, geodesic: undefined });
  } else if (kind === 'prism')
    zone.geometry = isOutline ? yield* withArrays(valueOf(columns, 'footprint'), packed) : geometry;
  if (kind === 'prism' && !isObject(zone.geometry))
    throw new GridError('invalid-geometry', 'The feature has no geometry.', { problem: 'missing', name: 'geometry' });
}

function* addRoute(zone: JsonObject, line: unknown): Work {
  const { heights, heightsReference: reference } = zone;
  if (!Array.isArray(line) || !Array.isArray(heights) || line.length !== heights.length || !line.every(Array.isArray)) {
    const message = 'A corridor needs a line, and one of its heights for each position.';
    throw new GridError('invalid-file', message, { problem: 'bad-value', name: 'heights', value: heights });
  }
  const positions = yield* mapped(line as unknown[][], ({ 0: lon, 1: lat }, i) => [lon, lat, heights[i] as unknown]);
  Object.assign(zone, { positions, reference });
  delete zone.heights;
  delete zone.heightsReference;
}

function isRedrawn(geometry: JsonObject | undefined, sums: unknown): boolean {
  const { type, coordinates = [] } = geometry ?? {};
  try {
    const found = sumsOf((type === 'Polygon' ? [coordinates] : coordinates) as Polygons);
    return !found.every((sum, i) => Math.abs(sum - (sums as number[])[i]) <= (i < 3 ? ROUNDING * found[3] : 0));
  } catch {
    // Whatever is not a list of rings has no sums.
    return true;
  }
}
