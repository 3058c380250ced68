import type { ZoneInput } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import type { Doubt } from './doubt.js';
import { described, isBlank, isObject, type Field, type Fields, type JsonObject } from './fields.js';
import { NAMES, qualifiersOfName } from './names.js';
import { quantityOf } from './quantity.js';
import type { Source } from './source.js';
import { qualifiersOf, toMetres } from './words.js';

const CODE = 'invalid-geometry';

function isPolygonal({ type }: JsonObject): boolean {
  return type === 'Polygon' || type === 'MultiPolygon';
}

/** Its coordinates are not looked at. */
export function geometryOf(source: Source, overrides: Partial<ZoneInput>): JsonObject {
  if (source.fault && !overrides.geometry) throw source.fault;
  const found = overrides.geometry ?? source.geometry;
  if (!isObject(found))
    throw new GridError(CODE, `The feature has no geometry: in its place is ${shown(found)}.`, {
      problem: 'missing',
      name: 'geometry',
    });
  const { type } = found;
  if (isPolygonal(found) || type === 'Point' || type === 'LineString' || type === 'MultiLineString') return found;
  const expected = 'a Polygon, a MultiPolygon, or a Point or a line with a radius';
  throw new GridError(CODE, `The geometry's type is ${shown(type)}, but a zone needs ${expected}.`, {
    problem: 'not-an-area',
    type,
  });
}

/** Tables of mixed shapes give 0 for those that have none. */
export function hasRadius(properties: Fields): boolean {
  return Boolean((properties.first(NAMES.radius) ?? properties.first(NAMES.qualifiedRadius))?.value);
}

/** Metres. Files give polygons the radius of a circle round them, so only the zone function can widen one. */
export function radiusOf(
  geometry: JsonObject,
  source: Source,
  properties: Fields,
  { radius }: Partial<ZoneInput>,
  doubt: Doubt,
): number | undefined {
  if (!isBlank(radius)) return metresOf({ name: 'radius', value: radius });
  if (isPolygonal(geometry) && !source.isGrown) return undefined;
  if (!isBlank(source.radius)) return metresOf({ name: 'radius', value: source.radius });

  const plain = properties.only(NAMES.radius, CODE);
  const field = plain ?? properties.first(NAMES.qualifiedRadius);
  if (!field) {
    const message = `The ${geometry.type as string} has no radius. Add one, or return it from a zone function.`;
    throw new GridError(CODE, message, { problem: 'missing', name: 'radius' });
  }
  if (!plain) return metresOf(field, { name: 'its name', value: qualifiersOfName(field.name)?.unit ?? field.name });

  // A unit for the whole feature may mean the limits alone. It counts only where that is the safe reading.
  const shared = properties.first(NAMES.unit);
  const unit = qualifiersOf(shared?.value)?.unit;
  const own = properties.only(NAMES.radiusUnit, CODE);
  if (own || !(unit === 'ft' || unit === 'km' || unit === 'NM')) return metresOf(field, own);
  return metresOf(field, doubt.takesSmaller() === (unit === 'ft') ? shared : undefined);
}

function metresOf(radius: Field, unitField?: Field): number {
  const quantity = quantityOf(radius, CODE);
  if (quantity && !quantity.before && !quantity.after && !unitField) return quantity.amount;
  const units = [quantity?.after, unitField?.value].filter((word) => !isBlank(word)).map((w) => qualifiersOf(w)?.unit);
  const [unit] = units;
  if (quantity && !quantity.before && unit && unit !== 'FL' && units.every((other) => other === unit)) {
    return toMetres(quantity.amount, unit);
  }
  const value = unitField ? `${described(radius)} with ${described(unitField)}` : described(radius);
  throw new GridError(CODE, `The value of ${value} is not a length such as 500, "1.5 km" or "2 NM".`, {
    problem: 'bad-value',
    ...radius,
  });
}
