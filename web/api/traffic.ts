import type { Reference } from './ground.js';
import type { PointOptions, WorkOptions } from './zones.js';

export interface Traffic {
  /** Longitude, latitude and height, for each aircraft. */
  positions: Float64Array;
  /** What the heights are measured from. */
  reference: Reference;
  /** East, north and up, in metres a second, for each. Default: they all hover. */
  velocities?: Float32Array;
  /** The id of each one's own corridor, if it has one. That is never its `nearest`, nor a conflict. */
  corridors?: readonly (string | undefined)[];
}

export interface MonitorOptions extends Omit<PointOptions, 'level'>, WorkOptions {
  /** Metres within which to look for the nearest zone. Default 500. */
  range?: number;
  /** Seconds. Default 30. */
  lookAhead?: number;
  /** Metres. Two aircraft keep it while either holds. Without it, no pairs are looked for. */
  separation?: { horizontal: number; vertical: number };
}

/** Each but `pairs` has one entry for each aircraft. No distance or time is overstated. */
export interface TrafficReport {
  /** The id of the nearest keep-out zone, if one is in range. */
  nearest: (string | undefined)[];
  /** Metres in a straight line: 0 inside, and Infinity if none is in range. */
  distance: Float32Array;
  /** Until it enters a keep-out zone or leaves the keep-in zones. Infinity if not within `lookAhead`. */
  secondsToConflict: Float32Array;
  /** 1 if the airspace has keep-in zones and none holds it. */
  isOutside: Uint8Array;
  /** 1 if it has a corridor that does not hold it. */
  isOffCorridor: Uint8Array;
  /** Two indexes, the lower first, for each pair that loses `separation` now or within `lookAhead`. */
  pairs: Uint32Array;
}

/** A row for each stay of an aircraft, with its margins, in a cell, in the order of their starts. */
export interface Occupancy {
  codes: string[];
  /** Whole milliseconds since 1970. Both ends are included. */
  from: Float64Array;
  to: Float64Array;
}
