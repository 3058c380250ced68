// When the aircraft is where, and how far its curves take it from the straight legs.

import { GridError } from '../../../error.js';
import { inSteps } from '../../../runtime/steps.js';
import type { Work } from '../../work.js';
import { EARTH, metresBetween, type Fix } from '../profile.js';
import type { Waypoint } from './flight.js';

const RADIANS = Math.PI / 180;
/** Metres within which an implied point is its neighbour. */
const SAME = 0.005;

export interface Timing {
  /** Milliseconds since 1970. */
  departure?: number;
  speed?: number;
  climbRate?: number;
}

/** For each waypoint, its fixes: none if it adds nothing, and two if the aircraft is known to wait there. */
export function* timed(
  waypoints: readonly Waypoint[],
  { departure, speed, climbRate = Infinity }: Timing,
): Work<Fix[][]> {
  let hasTimes = true;
  yield* inSteps(waypoints.length, (i) => (hasTimes &&= waypoints[i].time !== undefined));
  const shift = hasTimes && departure !== undefined ? departure - waypoints[0].time! : 0;
  const speedOf = (waypoint: Waypoint) => {
    const known = waypoint.speed ?? speed;
    if (known !== undefined && known > 0) return known;
    throw new GridError('invalid-option', 'A departure needs speeds, which the file lacks. Pass the option speed.', {
      option: 'speed',
    });
  };
  const legs: Fix[][] = [];
  let time = departure ?? NaN;
  for (const [index, waypoint] of waypoints.entries()) {
    const { lon, lat, height, wait = 0, radius = 0, laps = 0 } = waypoint;
    const previous = waypoints[index - 1] as Waypoint | undefined;
    const isMeasured = previous && (previous.isImplied || waypoint.isImplied || (!hasTimes && departure !== undefined));
    const climb = isMeasured ? Math.abs(height - previous.height) : 0;
    const length = isMeasured ? Math.hypot(metresBetween(previous, waypoint), climb) : Infinity;
    const isRepeated = length < SAME;
    let stay = 0;
    if (hasTimes) {
      if (waypoint.time! + shift < time)
        throw new GridError('invalid-time', `Time ${index} is earlier than the one before.`, {
          problem: 'out-of-order',
          index,
        });
      time = waypoint.time! + shift;
    } else if (departure !== undefined) {
      if (previous && !isRepeated) time += 1000 * Math.max(length / speedOf(waypoint), climb / climbRate);
      stay = 1000 * (Math.max(wait, 0) + (laps * radius > 0 ? (2 * Math.PI * radius * laps) / speedOf(waypoint) : 0));
    }
    if (Math.abs(time + stay) > 8e15) {
      throw new GridError(
        'invalid-time',
        'The mission loops or waits without a known end. Read it without a departure.',
        { problem: 'endless' },
      );
    }

    // Of two that are the same, the implied one goes.
    const isDropped = isRepeated && (previous!.isImplied || waypoint.isImplied);
    const fixes = isDropped ? [] : [{ lon, lat, height, time }];
    if (stay > 0) fixes.push({ lon, lat, height, time: (time += stay) });
    yield void legs.push(fixes);
  }
  return legs;
}

/**
 * Metres. A curve that leaves one leg and joins the next stays within their triangle, and so within half of its reach
 * times the change of direction. Makers do not publish their splines, which count as reaching along both whole legs.
 */
export function* marginsOf(
  waypoints: readonly Waypoint[],
): Work<{ horizontal: number; vertical: number; isApproximate?: boolean }> {
  const margins = { horizontal: 0, vertical: 0 };
  for (const [index, waypoint] of waypoints.entries()) {
    const { turn = 0, radius = 0 } = waypoint;
    margins.horizontal = Math.max(margins.horizontal, radius);
    if (index % 64 === 0) yield;
    if (!(turn > 0) || index === 0 || index === waypoints.length - 1) continue;
    const [back, ahead] = [waypoints[index - 1], waypoints[index + 1]].map((other) => legOf(waypoint, other));
    if (!(back.length > SAME && ahead.length > SAME)) continue;
    const reach = Math.min(turn, Math.max(back.length, ahead.length));
    const [east, north, up] = back.direction.map((part, axis) => part + ahead.direction[axis]);
    margins.horizontal = Math.max(margins.horizontal, (reach / 2) * Math.min(Math.hypot(east, north), 1));
    margins.vertical = Math.max(margins.vertical, (reach / 2) * Math.min(Math.abs(up), 1));
  }
  return margins;
}

/** Its direction is east, north and up, of length 1. */
function legOf(from: Waypoint, to: Waypoint): { length: number; direction: number[] } {
  const { s12: run = 0, azi1: azimuth = 0 } = EARTH.Inverse(from.lat, from.lon, to.lat, to.lon);
  const parts = [run * Math.sin(azimuth * RADIANS), run * Math.cos(azimuth * RADIANS), to.height - from.height];
  const length = Math.hypot(...parts);
  return { length, direction: parts.map((part) => part / length) };
}
