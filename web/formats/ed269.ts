// EUROCAE ED-269. It is not GeoJSON: a zone's `geometry` is a list of volumes, each with limits of its own.

import { isObject, type JsonObject } from './fields.js';
import { idOf, type Source } from './source.js';

export function isEd269Zone(value: unknown): value is JsonObject {
  if (!isObject(value) || value.type === 'Feature') return false;
  const { geometry } = value;
  const hasVolumes = Array.isArray(geometry) || (isObject(geometry) && 'horizontalProjection' in geometry);
  return hasVolumes || ('identifier' in value && 'restriction' in value);
}

export function ed269Sources({ geometry, ...properties }: JsonObject, index: number): Source[] {
  const id = idOf(properties.identifier, properties);
  const volumes: unknown[] = Array.isArray(geometry) && geometry.length > 0 ? geometry : [geometry];
  return volumes.map((volume) => {
    const limits = isObject(volume) ? volume : {};
    return { format: 'ED-269', index, id, properties, limits, ...fromProjection(limits.horizontalProjection) };
  });
}

function fromProjection(projection: unknown): Pick<Source, 'geometry' | 'radius'> {
  if (!isObject(projection) || projection.type !== 'Circle') return { geometry: projection };
  return { geometry: { type: 'Point', coordinates: projection.center }, radius: projection.radius };
}
