// The fences of QGroundControl's .plan and Mission Planner's .waypoints. They have no heights.

import { GridError } from '../error.js';
import { isObject, type JsonObject } from './fields.js';
import { Source } from './source.js';
import { parseWaypoints } from './waypoints-file.js';
import type { Work } from './work.js';

/** MAV_CMD_NAV_FENCE_… */
const [POLYGON_INCLUSION, POLYGON_EXCLUSION, CIRCLE_INCLUSION, CIRCLE_EXCLUSION] = [5001, 5002, 5003, 5004];

function fence(inclusion: unknown, geometry: object, radius?: unknown): Source {
  const source = new Source({ inclusion }, geometry).with({
    radius,
    implied: { role: inclusion ? 'keep-in' : 'keep-out' },
  });
  if (typeof inclusion === 'boolean') return source;
  return source.with({
    fault: new GridError('invalid-geometry', 'The fence needs an inclusion of true or false.', {
      problem: 'missing',
      name: 'inclusion',
    }),
  });
}

function checked(fences: Source[]): Source[] {
  if (fences.length > 0) return fences;
  throw new GridError('invalid-file', 'The file is a flight plan without a fence. For its route, use readRoutes.', {
    problem: 'flight-plan',
  });
}

export function* readPlanFence(plan: JsonObject): Work<Source[]> {
  const { polygons, circles, polygon: legacy } = isObject(plan.geoFence) ? plan.geoFence : plan;
  const itemsOf = (list: unknown) => [list ?? []].flat().map((item: unknown) => (isObject(item) ? item : {}));
  const position = (latLon: unknown) => (Array.isArray(latLon) ? [latLon[1] as unknown, latLon[0] as unknown] : latLon);
  const fences: Source[] = [];
  const first = Array.isArray(legacy) && legacy.length > 0 ? [{ inclusion: true, polygon: legacy }] : [];
  for (const { inclusion, polygon } of [...first, ...itemsOf(polygons)]) {
    fences.push(
      fence(inclusion, { type: 'Polygon', coordinates: [Array.isArray(polygon) ? polygon.map(position) : polygon] }),
    );
    yield;
  }
  for (const { inclusion, circle } of itemsOf(circles)) {
    const { center, radius } = isObject(circle) ? circle : ({} as JsonObject);
    fences.push(fence(inclusion, { type: 'Point', coordinates: position(center) }, radius));
    yield;
  }
  return checked(fences);
}

export function* readWaypointsFence(text: string): Work<Source[]> {
  const items = yield* parseWaypoints(text);
  const fences: Source[] = [];
  for (let next = 0; next < items.length; yield) {
    const { line, command, params } = items[next++];
    if (command === CIRCLE_INCLUSION || command === CIRCLE_EXCLUSION) {
      fences.push(
        fence(command === CIRCLE_INCLUSION, { type: 'Point', coordinates: [params[5], params[4]] }, params[0]),
      );
    } else if (command === POLYGON_INCLUSION || command === POLYGON_EXCLUSION) {
      // Each vertex tells how many there are.
      const [count] = params;
      const vertices = items.slice(next - 1, (next += count - 1));
      if (
        count < 3 ||
        vertices.length !== count ||
        vertices.some((item) => item.command !== command || item.params[0] !== count)
      ) {
        throw new GridError(
          'invalid-file',
          `The polygon that starts on line ${line} does not have its ${count} vertices.`,
          { problem: 'broken', format: 'waypoints', line, count },
        );
      }
      const ring = vertices.map((item) => [item.params[5], item.params[4]]);
      fences.push(fence(command === POLYGON_INCLUSION, { type: 'Polygon', coordinates: [ring] }));
    }
  }
  return checked(fences);
}
