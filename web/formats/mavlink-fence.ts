// The fences of QGroundControl's .plan and Mission Planner's .waypoints. They have no heights.

import { GridError } from '../error.js';
import type { Engine } from '../runtime/engine.js';
import type { Native, NativeTask } from '../runtime/native.js';
import type { Pacer } from '../runtime/pacer.js';
import { finishTask } from '../runtime/task.js';
import { isObject, type JsonObject } from './fields.js';
import { unpacked } from './sketch.js';
import { Source } from './source.js';
import { parseWaypoints } from './waypoints-file.js';
import type { Work } from './work.js';

/** MAV_CMD_NAV_FENCE_… */
const [POLYGON_INCLUSION, POLYGON_EXCLUSION, CIRCLE_INCLUSION, CIRCLE_EXCLUSION] = [5001, 5002, 5003, 5004];

/** Of src/bindings/fences.cpp. */
interface NativeIntersection extends NativeTask {
  add(lonLat: number[], isCircle: boolean, radius: number): void;
  numbers(): Float64Array;
}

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

/** An autopilot must stay inside all inclusion fences at once, where keep-in zones permit all that any of them holds. */
async function intersectionOf(fences: Source[], engine: Engine, pacer: Pacer): Promise<Source> {
  const numberOf = (value: unknown) => (typeof value === 'number' ? value : NaN);
  await pacer.wait(engine.link('computing'));
  const task = (engine.native as Native & { intersection(): NativeIntersection }).intersection();
  try {
    for (const { geometry, radius } of fences) {
      const { type, coordinates } = geometry as { type: string; coordinates: unknown[] };
      const positions = type === 'Point' ? [coordinates] : [coordinates[0]].flat();
      const lonLat = positions.flatMap((each) => (Array.isArray(each) ? each.map(numberOf) : [NaN, NaN]));
      task.add(lonLat, type === 'Point', type === 'Point' ? numberOf(radius) : 0);
      await pacer.yieldIfDue();
    }
    await finishTask(task, { pacer });
    const [layer] = await pacer.run(unpacked(task.numbers()));
    if (layer) return fence(true, { type: 'MultiPolygon', coordinates: layer.polygons });
  } finally {
    task.delete();
  }
  const cause = `The ${fences.length} inclusion fences have no area in common, and an autopilot must stay inside all of them.`;
  throw new GridError('invalid-geometry', `${cause} For separate sites, save a file for each.`, {
    problem: 'no-area',
    count: fences.length,
  });
}

export async function readPlanFence(plan: JsonObject, engine: Engine, pacer: Pacer): Promise<Source[]> {
  const fences = await pacer.run(fencesOf(plan));
  if (fences.length === 0) {
    throw new GridError('invalid-file', 'The file is a flight plan without a fence. For its route, use readRoutes.', {
      problem: 'flight-plan',
    });
  }
  const isInclusion = ({ properties }: Source) => properties.inclusion === true;
  const inclusions = fences.filter(isInclusion);
  if (inclusions.length < 2) return fences;
  return [await intersectionOf(inclusions, engine, pacer), ...fences.filter((each) => !isInclusion(each))];
}

function* fencesOf(plan: JsonObject): Work<Source[]> {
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
  return fences;
}

/** Gives the same fences as QGroundControl would save them. */
export function* readWaypointsFence(text: string): Work<JsonObject> {
  const items = yield* parseWaypoints(text);
  const [polygons, circles]: JsonObject[][] = [[], []];
  for (let next = 0; next < items.length; yield) {
    const { line, command, params } = items[next++];
    if (command === CIRCLE_INCLUSION || command === CIRCLE_EXCLUSION) {
      circles.push({
        inclusion: command === CIRCLE_INCLUSION,
        circle: { center: params.slice(4, 6), radius: params[0] },
      });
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
      polygons.push({
        inclusion: command === POLYGON_INCLUSION,
        polygon: vertices.map((item) => item.params.slice(4, 6)),
      });
    }
  }
  return { fileType: 'GeoFence', polygons, circles };
}
