import { isBlank, type JsonObject } from './fields.js';

/** Where the parts of one volume lie in a file. Finding them never fails; nothing in them is checked yet. */
export interface Source {
  format: 'GeoJSON' | 'ED-269' | 'ED-318';
  index: number;
  id?: string;
  properties: JsonObject;
  /** The object that holds the limits, with their units and references. */
  limits: JsonObject;
  /** In the form of GeoJSON, unless the file is at fault. */
  geometry: unknown;
  /** That of a circle, if the geometry holds it rather than the properties. */
  radius?: unknown;
  /** The `crs` member of the feature or its geometry. */
  crs?: unknown;
}

/** The feature's own id, or else a property named `id` or `identifier`. */
export function idOf(ownId: unknown, properties: JsonObject): string | undefined {
  const names = Object.keys(properties).filter((name) => /^id(entifier)?$/i.test(name));
  return [ownId, ...names.map((name) => properties[name])]
    .filter((id) => typeof id === 'string' || typeof id === 'number')
    .find((id) => !isBlank(id))
    ?.toString();
}
