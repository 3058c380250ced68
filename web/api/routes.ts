import type { Position } from './cells.js';
import type { Reference } from './ground.js';

export interface Route {
  name?: string;
  /** Their heights are measured from `reference`. */
  positions: readonly Position[];
  reference: Reference;
  /** When each position is passed. */
  times?: readonly (Date | string)[];
  /** Metres. */
  horizontalMargin?: number;
  verticalMargin?: number;
  /** Seconds for which a point counts as occupied, before and after it is passed. */
  timeMargin?: number;
  /** Metres that the aircraft must keep above the ground, except on a vertical first or last leg. Default 0. */
  clearance?: number;
  /** The id of the zone of costs by which `planRoute` made it. `checkRoute` passes over that zone. */
  costs?: string;
}

export interface RoutePoint {
  /** Its height is above the ellipsoid, whatever the route's reference. */
  position: Position;
  /** Metres along the ellipsoid from the route's start. Climbing adds nothing. */
  distance: number;
  time?: Date;
}

export interface Conflict {
  /**
   * `'enters'`: it touches a keep-out zone. `'leaves'`: the airspace has keep-in zones, and those that are active do
   * not, together, hold it. `'ground'`: it is under the ground, or under its clearance.
   */
  kind: 'enters' | 'leaves' | 'ground';
  /** The zone that it enters. */
  zoneId?: string;
  entry: RoutePoint;
  exit: RoutePoint;
  /** With a `level`, the first cell of the zone that it enters. */
  code?: string;
}
