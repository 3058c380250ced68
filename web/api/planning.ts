import type { Position } from './cells.js';
import type { Limit } from './ground.js';
import type { Route } from './routes.js';

/** What `planRoute` is asked. The route that it gives has the same reference, margins, clearance and `costs`. */
export interface PlanRequest extends Omit<Route, 'positions' | 'times'> {
  /** Their heights are measured from `reference`. One outside the band is joined to it by a vertical leg. */
  from: Position;
  to: Position;
  /** Places to pass on the way, in this order. */
  via?: readonly Position[];
  /** The band that the aircraft stays in. Its vertical margin may reach out of it. */
  lower: Limit;
  upper: Limit;
  /** With this and a `speed`, the route has times, and avoids a zone or a flight only while that is there. */
  departure?: Date | string;
  /** It may wait on the ground until then. */
  latestDeparture?: Date | string;
  /** Metres a second. */
  speed?: number;
  /** The most metres a second up or down. Default: the speed. */
  climbRate?: number;
  /** The id of a zone of cells with values of 0 or more: a metre through a cell counts as 1 + its value. */
  costs?: string;
}
