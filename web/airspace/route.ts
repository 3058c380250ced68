import type { Position } from '../api/cells.js';
import type { Route } from '../api/routes.js';
import { checkOptions, checkPosition } from '../check.js';
import { badValue, GridError, shown } from '../error.js';
import { MOST_FIXES } from '../generated/core.js';
import type { Native, NativeAirspace, NativeTask, NativeVolume } from '../runtime/native.js';
import { finishTask } from '../runtime/task.js';
import { checkedReference, type NativeSurfaces, REFERENCES } from './heights.js';
import type { BuildContext } from './draft.js';
import { toMilliseconds } from './time.js';

const POSITIONS_AT_A_TIME = 1024;

/** With those of a corridor and of a plan's request, so that a route may be a copy of either. */
export const ROUTE_FIELDS = [
  ...['positions', 'reference', 'times', 'horizontalMargin', 'verticalMargin', 'timeMargin', 'clearance', 'costs'],
  ...['name', 'id', 'color', 'active', 'properties', 'visible', 'role'],
  ...['from', 'to', 'via', 'lower', 'upper', 'departure', 'latestDeparture', 'speed', 'climbRate'],
];

// Of src/bindings/routes.cpp.

export interface NativeRouteCheck extends NativeTask {
  records(first: number, count: number): Float64Array;
  codeOf(conflict: number): string;
}

export interface NativeZoneSearch extends NativeTask {
  handles(): Uint32Array;
  check(leftOut: Uint32Array): NativeRouteCheck;
}

export interface NativeRoute extends NativeTask {
  add(positions: Float64Array, times: number[]): void;
  corridor(): NativeVolume;
  searchIn(airspace: NativeAirspace, hasLevel: boolean, level: number, isFiltered: boolean): NativeZoneSearch;
}

interface RoutesModule extends Native {
  layOutRoute(
    surfaces: NativeSurfaces,
    size: number,
    reference: number,
    horizontalMargin: number,
    verticalMargin: number,
    timeMargin: number,
    clearance: number,
  ): NativeRoute;
}

function coordinatesOf(positions: readonly Position[], first: number, end: number): Float64Array {
  const coordinates = new Float64Array(3 * (end - first));
  for (let index = first, at = 0; index < end; index++) {
    const position = positions[index];
    checkPosition(position);
    if (position[2] === undefined) {
      throw new GridError('invalid-position', `Position ${index}, ${shown(position)}, needs a height.`, {
        problem: 'missing',
        name: 'height',
        index,
        value: position,
      });
    }
    coordinates[at++] = position[0];
    coordinates[at++] = position[1];
    coordinates[at++] = position[2];
  }
  return coordinates;
}

/** In milliseconds. There are none if the route has none. */
export function timesOf(
  { times, positions }: Pick<Route, 'times' | 'positions'>,
  first = 0,
  end = positions.length,
): number[] {
  if (times == null) return [];
  if (!Array.isArray(times) || times.length !== positions.length) {
    const given = Array.isArray(times) ? `${times.length} times` : shown(times);
    const message = `times must have one time for each of the ${positions.length} positions, and is ${given}.`;
    throw new GridError('invalid-route', message, {
      problem: 'wrong-length',
      name: 'times',
      count: times.length,
      expected: positions.length,
    });
  }
  return Array.from(times.slice(first, end), (time: Date | string, i) => toMilliseconds(time, `Time ${first + i}`));
}

export function marginOf(route: Route, name: `${'horizontal' | 'vertical' | 'time'}Margin` | 'clearance'): number {
  const margin = route[name] ?? 0;
  if (typeof margin === 'number') return margin;
  throw badValue(name, margin, 'a number', 'invalid-route');
}

/** Lays a route out above the ellipsoid, and lends it to `use`. For a short route, all that is done within this call. */
export async function withRoute<T>(
  route: Route,
  context: BuildContext,
  use: (laidOut: NativeRoute) => T,
): Promise<Awaited<T>> {
  const { native, heights, pacer } = context;
  checkOptions(route, ROUTE_FIELDS, 'The route');
  const reference = REFERENCES[checkedReference(route.reference, 'The route')];
  const { positions, times } = route;
  if (!Array.isArray(positions)) throw badValue('positions', positions, 'a list of positions', 'invalid-route');
  const size = positions.length;
  if (size > MOST_FIXES)
    throw new GridError('too-large', `The route has ${size} positions. The limit is ${MOST_FIXES}.`, {
      what: 'positions',
      limit: MOST_FIXES,
      count: size,
    });
  const layout = (native as RoutesModule).layOutRoute(
    heights.native,
    size,
    reference,
    marginOf(route, 'horizontalMargin'),
    marginOf(route, 'verticalMargin'),
    marginOf(route, 'timeMargin') * 1000,
    marginOf(route, 'clearance'),
  );
  try {
    for (let first = 0; first < size; first += POSITIONS_AT_A_TIME) {
      if (first > 0) await pacer.yieldIfDue();
      const end = Math.min(first + POSITIONS_AT_A_TIME, size);
      layout.add(coordinatesOf(positions, first, end), timesOf({ positions, times }, first, end));
    }
    if (!layout.advanceFor(pacer.timeLeft)) await finishTask(layout, { pacer, heights });
    return await use(layout);
  } finally {
    layout.delete();
  }
}
