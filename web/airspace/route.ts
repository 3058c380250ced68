import type { Position } from '../api/cells.js';
import type { Route } from '../api/routes.js';
import { checkObject, checkPosition } from '../check.js';
import type { NativeRoute } from '../runtime/native.js';
import { GridError, shown } from '../error.js';
import { checkedReference } from './heights.js';
import type { BuildContext } from './store.js';
import { toMilliseconds } from './time.js';

/** As `Course::kMostFixes` in src/flight/route.h. */
const MOST_POSITIONS = 1_000_000;

function invalid(message: string): GridError {
  return new GridError('invalid-route', message);
}

function coordinatesOf(positions: readonly Position[], lift: number): Float64Array {
  if (!Array.isArray(positions)) throw invalid(`positions is ${shown(positions)}, and must be a list of positions.`);
  if (positions.length > MOST_POSITIONS) {
    throw new GridError('too-large', `The route has ${positions.length} positions. The limit is ${MOST_POSITIONS}.`);
  }
  const coordinates = new Float64Array(3 * positions.length);
  for (const [index, position] of (positions as readonly Position[]).entries()) {
    checkPosition(position);
    const { 0: lon, 1: lat, 2: height } = position;
    if (height === undefined) {
      throw new GridError('invalid-position', `Position ${index}, ${shown(position)}, needs a height.`);
    }
    coordinates.set([lon, lat, height + lift], 3 * index);
  }
  return coordinates;
}

/** In milliseconds. There are none if the route has none. */
export function timesOf({ times, positions }: Route): number[] {
  if (times == null) return [];
  if (!Array.isArray(times) || times.length !== positions.length) {
    const given = Array.isArray(times) ? `${times.length} times` : shown(times);
    throw invalid(`times must have one time for each of the ${positions.length} positions, and is ${given}.`);
  }
  return Array.from(times, (time: Date | string, index) => toMilliseconds(time, `Time ${index}`));
}

export function marginOf(route: Route, name: `${'horizontal' | 'vertical' | 'time'}Margin`): number {
  const margin = route[name] ?? 0;
  if (typeof margin === 'number') return margin;
  throw invalid(`${name} is ${shown(margin)}, and must be a number.`);
}

/** Lays a route out above the ellipsoid, and lends it to `use`. */
export async function withRoute<T>(
  route: Route,
  { native, heights, pacer }: BuildContext,
  use: (course: NativeRoute) => T,
): Promise<T> {
  checkObject(route, 'The route');
  const reference = checkedReference(route.reference, 'The route');
  const constant = heights.constantOf(reference);
  const course = native.course(
    coordinatesOf(route.positions, constant ?? 0),
    timesOf(route),
    marginOf(route, 'horizontalMargin'),
    marginOf(route, 'verticalMargin'),
    marginOf(route, 'timeMargin') * 1000,
    constant === undefined ? heights.spacing : Infinity,
  );
  try {
    if (constant === undefined) {
      const points = course.points();
      course.liftBy(await heights.sample(reference, points, pacer));
    }
    return use(course);
  } finally {
    course.delete();
  }
}
