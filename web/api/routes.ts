import type { Position } from './cells.js';
import type { Reference } from './ground.js';

export interface Route {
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
}

export interface RoutePoint {
  /** Its height is above the ellipsoid, whatever the route's reference. */
  position: Position;
  /** Metres along the ellipsoid from the route's start. Climbing adds nothing. */
  distance: number;
  time?: Date;
}

export interface Conflict {
  zoneId: string;
  entry: RoutePoint;
  exit: RoutePoint;
  /** With a `level`, the first cell that both hold. */
  code?: string;
}
