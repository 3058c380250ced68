// The volumes of ASTM F3548-21, wherever a request or a response holds them. Their edges are geodesics.

import { isObject, type JsonObject } from './fields.js';
import { Source, type Convention } from './source.js';
import type { Work } from './work.js';

const F3548: Convention = { isOpen: true, unit: 'm' };
const DEEPEST = 6;

export function* readF3548(value: unknown, sources: Source[] = [], id?: unknown, depth = 0): Work<Source[]> {
  if (typeof value !== 'object' || value === null || depth > DEEPEST) return sources;
  const object = value as JsonObject;
  const volume = isObject(object.volume) ? object.volume : object;
  if ('outline_polygon' in volume || 'outline_circle' in volume) sources.push(sourceOf(object, volume).with({ id }));
  else {
    const ownId = (isObject(object.reference) ? object.reference.id : object.id) ?? id;
    for (const member of Object.values(object)) yield* readF3548(member, sources, ownId, depth + 1);
  }
  yield;
  return sources;
}

function sourceOf({ time_start, time_end }: JsonObject, volume: JsonObject): Source {
  const member = (object: unknown, name: string) => (isObject(object) ? object[name] : undefined);
  const position = (point: unknown) => [member(point, 'lng'), member(point, 'lat')];
  const { outline_circle: circle, outline_polygon: polygon, altitude_lower: lower, altitude_upper: upper } = volume;
  const vertices = member(polygon, 'vertices');
  const radius = member(circle, 'radius');
  const geometry = isObject(polygon)
    ? { type: 'Polygon', coordinates: [Array.isArray(vertices) ? vertices.map(position) : vertices] }
    : { type: 'Point', coordinates: position(member(circle, 'center')) };
  const [start, end] = [time_start, time_end].map(
    (time) => (member(time, 'value') ?? time ?? undefined) as string | undefined,
  );
  return new Source({}, geometry).with({
    limits: { lower, upper },
    convention: F3548,
    radius: member(radius, 'units') === 'M' ? member(radius, 'value') : radius,
    implied: {
      geodesic: isObject(polygon) || undefined,
      active: start || end ? [{ ...(start && { start }), ...(end && { end }) }] : undefined,
    },
  });
}
