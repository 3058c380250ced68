import type { LoadOptions } from '../api/files.js';
import type { ZoneInput } from '../api/zones.js';
import { GridError, shown } from '../error.js';
import { checkCrs } from './datum.js';
import { described, isBlank, isObject, type Field, type Fields, type JsonObject } from './fields.js';
import { NAMES } from './names.js';
import { quantityOf, toMetres, unitOf } from './quantity.js';
import type { Source } from './source.js';

const CODE = 'invalid-geometry';

/** A polygon, or a point with its radius in metres. Coordinates are not checked. */
export function footprintOf(
  source: Source,
  properties: Fields,
  overrides: JsonObject,
  datum: LoadOptions['datum'],
): Pick<ZoneInput, 'geometry' | 'radius'> {
  if (!overrides.geometry) checkCrs(source.crs, datum);
  const found = overrides.geometry ?? source.geometry;
  if (!isObject(found)) throw new GridError(CODE, `The feature has no geometry: in its place is ${shown(found)}.`);
  if (found.type !== 'Polygon' && found.type !== 'MultiPolygon' && found.type !== 'Point') {
    const expected = 'a Polygon, a MultiPolygon, or a Point with a radius';
    throw new GridError(CODE, `The geometry's type is ${shown(found.type)}, but a zone needs ${expected}.`);
  }

  if (found.type !== 'Point') return { geometry: found };
  const ownRadius = isBlank(overrides.radius) ? source.radius : overrides.radius;
  const radius = isBlank(ownRadius) ? propertyRadius(properties) : metresOf({ name: 'radius', value: ownRadius });
  return { geometry: found, radius };
}

function propertyRadius(properties: Fields): number {
  const radius = properties.only(NAMES.radius, CODE);
  if (!radius) throw new GridError(CODE, 'The Point has no radius. Add one, or return it from a zone function.');

  // A unit for the whole feature may mean the limits alone. It counts only where it makes the circle larger.
  const shared = properties.first(NAMES.unit);
  const enlarges = ['km', 'NM'].includes(unitOf(shared?.value) ?? '');
  return metresOf(radius, properties.only(NAMES.radiusUnit, CODE) ?? (enlarges ? shared : undefined));
}

function metresOf(radius: Field, unitField?: Field): number {
  const quantity = quantityOf(radius, CODE);
  const units = [quantity?.after, unitField?.value].filter((word) => !isBlank(word)).map(unitOf);
  const unit = units.length > 0 ? units[0] : 'm';
  if (quantity && !quantity.before && unit && unit !== 'FL' && units.every((other) => other === unit)) {
    return toMetres(quantity.amount, unit);
  }
  const value = unitField ? `${described(radius)} with ${described(unitField)}` : described(radius);
  throw new GridError(CODE, `The value of ${value} is not a length such as 500, "1.5 km" or "2 NM".`);
}
