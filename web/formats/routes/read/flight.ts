// A flight as a file gives it, before its heights have one reference.

import type { ErrorDetails } from '../../../api/errors.js';
import type { Datum } from '../../../api/files.js';
import type { Reference } from '../../../api/ground.js';
import type { Route } from '../../../api/routes.js';
import { GridError, shown } from '../../../error.js';
import { MOST_FIXES, type Place } from '../profile.js';

export interface Height {
  /** Metres. NaN where the file has none. */
  height: number;
  /** Undefined where the file names none. */
  reference?: Reference | 'takeOff';
}

/** Its `speed`, `isStraight` and `radius` are those of the leg that ends at it. */
export interface Waypoint extends Place, Height {
  /** It is no lower than that one. */
  atLeast?: Waypoint;
  /** The file does not list it, so it is left out where it adds nothing. */
  isImplied?: boolean;
  /** It is on the ground. Its height serves where there is no model of that. */
  isLanding?: boolean;
  /** The leg does not follow the ground, though the height is above it. */
  isStraight?: boolean;
  speed?: number;
  /** Seconds. Infinity if the file does not say for how long. */
  wait?: number;
  /** Milliseconds since 1970. */
  time?: number;
  /** Metres before and after it for which the aircraft is on a curve. Infinity for the whole of both legs. */
  turn?: number;
  /** Metres, and how many times the aircraft circles it. */
  radius?: number;
  laps?: number;
}

/** The height is undefined where the file lacks it. */
export interface Home {
  place?: Place;
  height?: Height;
}

export const TRAITS = ['horizontalMargin', 'verticalMargin', 'timeMargin', 'clearance'] as const;

export interface Flight extends Pick<Route, (typeof TRAITS)[number]> {
  name?: string;
  waypoints: Waypoint[];
  home?: Home;
  datum?: Datum;
  /** For heights whose reference neither the file nor the caller names. */
  customaryReference?: Reference;
}

/** What the caller knows, for files that lack it. */
export interface Defaults {
  home?: Place;
  returnHeight?: number;
  unit?: 'm' | 'ft';
}

export function invalidFile(message: string, details: ErrorDetails): GridError {
  return new GridError('invalid-file', message, details);
}

/** NaN for what is blank or absent. `name` is for the message. */
export function numberOf(value: unknown, name: string): number {
  if (value == null || value === '') return NaN;
  const number = typeof value === 'string' && /\d/.test(value) ? Number(value) : value;
  if (Number.isFinite(number)) return number as number;
  throw invalidFile(`${name} is ${shown(value)}, which is not a number.`, { problem: 'bad-value', name, value });
}

export function checkWaypointCount(count: number): void {
  if (count > MOST_FIXES)
    throw new GridError('too-large', `A route has over ${MOST_FIXES} positions. Split it.`, {
      what: 'positions',
      limit: MOST_FIXES,
    });
}

/** A point that the file implies, so many metres above the take-off point. */
export function above({ lon, lat }: Place, height: number, more?: Partial<Waypoint>): Waypoint {
  return { lon, lat, height, reference: 'takeOff', isImplied: true, ...more };
}

/** A point that the file implies, at the height of another. */
export function levelWith(other: Waypoint, { lon, lat }: Place, more?: Partial<Waypoint>): Waypoint {
  return { lon, lat, height: -Infinity, atLeast: other, isImplied: true, ...more };
}

/** Up to `height` above the take-off point unless it is higher already, level to there, and down. */
export function returnHome(last: Waypoint, home: Place, height: number | undefined, speed?: number): Waypoint[] {
  const cruise = (place: Place) =>
    height === undefined ? levelWith(last, place, { speed }) : above(place, height, { atLeast: last, speed });
  return [cruise(last), cruise(home), above(home, 0, { speed })];
}
