import type { ZoneInput } from '../api/zones.js';
import { isObject } from '../check.js';
import type { NativeFootprint } from '../runtime/native.js';
import { GridError, shown } from '../error.js';
import type { BuildContext } from './store.js';

/** As `kMostVertices` in src/polygon/rings.h. */
export const MOST_VERTICES = 5_000_000;
const VERTICES_AT_A_TIME = 16_384;

function invalid(message: string): GridError {
  return new GridError('invalid-geometry', message);
}

function list(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw invalid(`${shown(value)} is not ${what}.`);
}

/** Files that went through a spreadsheet have numbers in quotes. */
function coordinate(position: unknown, axis: number): number {
  const value: unknown = Array.isArray(position) ? position[axis] : undefined;
  if (typeof value === 'number') return value;
  if (typeof value === 'string' && /^\s*[+-]?\d+(\.\d+)?\s*$/.test(value)) return Number(value);
  throw invalid(`${shown(position)} is not a position: [lon, lat], in numbers.`);
}

function partsOf({ type, coordinates }: Record<string, unknown>): unknown[][][] {
  const parts = type === 'Polygon' ? [coordinates] : list(coordinates, 'a list of polygons');
  return parts.map((part) => list(part, 'a list of rings').map((ring) => list(ring, 'a list of positions')));
}

function countVertices(rings: unknown[][]): number {
  return rings.reduce((sum, ring) => sum + ring.length, 0);
}

/** How many positions a geometry has, without reading them. 0 unless it is made of polygons. */
export function verticesOf(geometry: unknown): number {
  const isPolygonal = isObject(geometry) && (geometry.type === 'Polygon' || geometry.type === 'MultiPolygon');
  return isPolygonal ? countVertices(partsOf(geometry).flat()) : 0;
}

export async function footprintOf(
  { geometry, radius }: ZoneInput,
  { native, pacer }: BuildContext,
): Promise<NativeFootprint> {
  if (!isObject(geometry)) throw invalid(`The geometry is ${shown(geometry)}, and must be a GeoJSON geometry.`);
  if (geometry.type === 'Point') {
    if (typeof radius !== 'number') throw invalid(`A Point needs a radius in metres, not ${shown(radius)}.`);
    return native.circle(coordinate(geometry.coordinates, 0), coordinate(geometry.coordinates, 1), radius);
  }
  if (geometry.type !== 'Polygon' && geometry.type !== 'MultiPolygon') {
    throw invalid(`The geometry's type is ${shown(geometry.type)}, and must be Polygon, MultiPolygon or Point.`);
  }

  const parts = partsOf(geometry);
  const rings = parts.flat();
  const sizes = (lists: unknown[][]): number[] => lists.map(({ length }) => length);
  const polygon = native.polygon(sizes(rings), sizes(parts));
  try {
    const lonLat = new Float64Array(2 * Math.min(countVertices(rings), VERTICES_AT_A_TIME));
    let next = 0;
    for (const ring of rings) {
      for (const position of ring) {
        if (next === lonLat.length) {
          polygon.add(lonLat);
          next = 0;
          await pacer.yieldIfDue();
        }
        lonLat[next++] = coordinate(position, 0);
        lonLat[next++] = coordinate(position, 1);
      }
    }
    polygon.add(lonLat.subarray(0, next));
    return polygon.footprint();
  } finally {
    polygon.delete();
  }
}
