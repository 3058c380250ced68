// GeoJSON (RFC 7946), and EUROCAE ED-318, which is GeoJSON whose geometries carry a `layer` and an `extent`.

import { ED269 } from './ed269.js';
import { isObject, type JsonObject } from './fields.js';
import { Source, type Convention } from './source.js';

const ED318: Convention = { isOpen: true, unit: 'm' };
const NOTHING: JsonObject = {};

/** A bare geometry counts as a feature without properties. */
export function isGeoJsonFeature(value: unknown): boolean {
  return isObject(value) && (value.type === 'Feature' || isObject(value.geometry) || isGeometry(value));
}

function isGeometry(value: JsonObject): boolean {
  return (
    value.type !== 'Feature' && typeof value.type === 'string' && ('coordinates' in value || 'geometries' in value)
  );
}

/** Each member of a GeometryCollection is a volume. */
export function geoJsonSources(value: unknown): Source[] {
  const feature = objectOrEmpty(value);
  const isBare = isGeometry(feature);
  const geometry = isBare ? feature : feature.geometry;
  const properties = isBare ? objectOrEmpty(feature.properties) : propertiesOf(feature);
  // DJI's aircraft ignore a fence that is switched off, so it permits nothing.
  if (properties.enable === false && properties.geofence_type === 'dfence') return [];

  const { geometries } = objectOrEmpty(geometry);
  if (!Array.isArray(geometries) || geometries.length === 0) return [sourceOf(feature, properties, geometry, NOTHING)];
  const sources: Source[] = [];
  for (const member of geometries) sources.push(sourceOf(feature, properties, member, geometry as JsonObject));
  return sources;
}

function sourceOf(feature: JsonObject, properties: JsonObject, geometry: unknown, collection: JsonObject): Source {
  const source = new Source(properties, geometry);
  const { layer = collection.layer, extent, crs } = objectOrEmpty(geometry);
  source.id = feature.id;
  source.crs = crs ?? collection.crs ?? feature.crs;
  if (isObject(extent)) source.radius = extent.radius;
  if (isObject(layer)) source.limits = layer;
  if (isObject(layer) || isEd318Zone(properties)) source.convention = ED318;
  else if (properties.uomDimensions !== undefined) source.convention = ED269;
  return source;
}

/** With the members that GeoJSON does not define, such as DJI's `geofence_type`. */
function propertiesOf(feature: JsonObject): JsonObject {
  let properties = objectOrEmpty(feature.properties);
  let foreign: [string, unknown][] | undefined;
  for (const key in feature) {
    if (key === 'type' || key === 'properties' || key === 'geometry' || key === 'id') continue;
    if (key !== 'bbox' && key !== 'crs') (foreign ??= []).push([key, feature[key]]);
  }
  if (foreign) properties = { ...Object.fromEntries(foreign), ...properties };
  return properties;
}

/** By the members that the standard requires, since a `layer` is optional. */
function isEd318Zone(properties: JsonObject): boolean {
  return (
    'variant' in properties && ['identifier', 'country', 'type', 'zoneAuthority'].every((key) => key in properties)
  );
}

function objectOrEmpty(value: unknown): JsonObject {
  return isObject(value) ? value : NOTHING;
}
