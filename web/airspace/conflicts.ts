import type { AirspaceContext } from './context.js';
import type { Conflict, Route, RoutePoint } from '../api/routes.js';
import type { QueryOptions } from '../api/zones.js';
import { checkedLevel, checkQuery } from '../check.js';
import { withRoute } from './route.js';
import type { BuildContext } from './store.js';

// As `conflictsOf` in src/bindings/routes.cpp lays them out.
const POINT_LENGTH = 5;
const CONFLICT_LENGTH = 1 + 2 * POINT_LENGTH;

function pointOf([lon, lat, height, distance, time]: Float64Array, isTimed: boolean): RoutePoint {
  return { position: [lon, lat, height], distance, ...(isTimed && { time: new Date(Math.round(time)) }) };
}

export async function conflictsOf(
  airspace: AirspaceContext,
  route: Route,
  options: QueryOptions,
  context: BuildContext,
): Promise<Conflict[]> {
  checkQuery(options);
  const { level, filter } = options;
  const isTimed = route?.times != null;
  // The zones are read at once, since they may change while the check runs.
  const { check, zones } = await withRoute(route, context, (course) => {
    const check = course.checkIn(airspace.native, level != null, checkedLevel(level ?? 0));
    return {
      check,
      zones: new Map(Array.from(check.candidates(), (each) => [each, airspace.store.byHandle(each).zone])),
    };
  });
  try {
    if (filter) [...zones.values()].forEach((zone, index) => filter(zone) || check.exclude(index));
    while (!check.advance()) await context.pacer.yieldIfDue();
    context.pacer.check();

    const numbers = check.conflicts();
    return Array.from({ length: numbers.length / CONFLICT_LENGTH }, (_, index) => {
      const record = numbers.subarray(index * CONFLICT_LENGTH);
      const code = check.codeOf(index);
      return {
        zoneId: zones.get(record[0])!.id,
        entry: pointOf(record.subarray(1), isTimed),
        exit: pointOf(record.subarray(1 + POINT_LENGTH), isTimed),
        ...(code && { code }),
      };
    });
  } finally {
    check.delete();
  }
}
