// GeoJSON (RFC 7946), and EUROCAE ED-318, which is GeoJSON whose geometries carry a `layer` and an `extent`.

import { isObject, type JsonObject } from './fields.js';
import { idOf, type Source } from './source.js';

/** A bare geometry counts as a feature without properties. */
export function isGeoJsonFeature(value: unknown): boolean {
  return isObject(value) && (value.type === 'Feature' || isObject(value.geometry) || isGeometry(value));
}

function isGeometry(value: JsonObject): boolean {
  return typeof value.type === 'string' && ('coordinates' in value || 'geometries' in value);
}

/** Each member of a GeometryCollection is a volume. */
export function geoJsonSources(value: unknown, index: number): Source[] {
  const feature = objectOrEmpty(value);
  const properties = objectOrEmpty(feature.properties);
  const id = idOf(feature.id, properties);
  const geometry = isGeometry(feature) ? feature : feature.geometry;
  const whole = objectOrEmpty(geometry);
  const members: unknown[] =
    Array.isArray(whole.geometries) && whole.geometries.length > 0 ? whole.geometries : [geometry];

  return members.map((member) => {
    const part = objectOrEmpty(member);
    const layer = [part.layer, whole.layer].find(isObject);
    return {
      format: layer || isEd318Zone(properties) ? 'ED-318' : 'GeoJSON',
      index,
      id,
      properties,
      limits: layer ?? properties,
      geometry: member,
      radius: objectOrEmpty(part.extent).radius,
      crs: part.crs ?? whole.crs ?? feature.crs,
    };
  });
}

/** By the members that the standard requires, since a `layer` is optional. */
function isEd318Zone(properties: JsonObject): boolean {
  return ['identifier', 'country', 'type', 'variant', 'zoneAuthority'].every((name) => name in properties);
}

function objectOrEmpty(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}
