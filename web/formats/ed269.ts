// EUROCAE ED-269. It is not GeoJSON: a zone's `geometry` is a list of volumes, each with limits of its own.

import { isObject, type JsonObject } from './fields.js';
import { Source, type Convention } from './source.js';

export const ED269: Convention = { isOpen: true, unitMember: 'uomDimensions' };

export function isEd269Zone(value: unknown): value is JsonObject {
  if (!isObject(value) || value.type === 'Feature') return false;
  const { geometry } = value;
  const hasVolumes = Array.isArray(geometry) || (isObject(geometry) && 'horizontalProjection' in geometry);
  return hasVolumes || ('identifier' in value && 'restriction' in value);
}

export function ed269Sources({ geometry, ...properties }: JsonObject): Source[] {
  const volumes: unknown[] = Array.isArray(geometry) && geometry.length > 0 ? geometry : [geometry];
  return volumes.map((volume) => {
    const limits = isObject(volume) ? volume : {};
    const outline = limits.horizontalProjection;
    const circle = isObject(outline) && outline.type === 'Circle' ? outline : undefined;
    const source = new Source(properties, circle ? { type: 'Point', coordinates: circle.center } : outline);
    return source.with({ id: properties.identifier, limits, convention: ED269, radius: circle?.radius });
  });
}
