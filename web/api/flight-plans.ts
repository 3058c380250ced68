import type { Position } from './cells.js';
import type { Datum } from './files.js';
import type { Limit, Reference } from './ground.js';
import type { WorkOptions, Zone } from './zones.js';

/** Each is for what the file does not say: what it does say counts first. Speeds are metres a second. */
export interface ReadRoutesOptions extends WorkOptions {
  /** The height of the take-off point. `{ height: 0, reference: 'ground' }` is the ground there. */
  takeOff?: Limit;
  /** The place of the take-off point. */
  home?: Position;
  /** Metres above the take-off point to which the aircraft climbs before it returns. */
  returnHeight?: number;
  /** For lines that have no heights. */
  height?: Limit;
  /** For heights that are bare numbers, in the file or here. */
  reference?: Reference;
  /** For heights in a table. Default `'m'`. */
  unit?: 'm' | 'ft';
  /** When each route starts. It gives times to a route that has speeds, and moves those of one that has times. */
  departure?: Date | string;
  speed?: number;
  /** No climb or descent is faster than this. */
  climbRate?: number;
  datum?: Datum;
  encoding?: string;
}

export type RouteFormat = 'wpml' | 'qgc' | 'f3548' | 'kml' | 'geojson';

export type DjiModel = 'M30' | 'M30T' | 'M300' | 'M350' | 'M3E' | 'M3T' | 'M3M' | 'M3D' | 'M3TD';

export interface WriteRouteOptions extends WorkOptions {
  /** Metres a second, for a mission whose route has no times. Default 10. */
  speed?: number;
  /** The aircraft that a WPML file names. Default `'M30'`. */
  model?: DjiModel;
}

export type ExportFormat = 'geojson' | 'kml';

export interface ExportOptions extends WorkOptions {
  /** Leaves out the zones for which it returns false. */
  filter?: (zone: Zone) => boolean;
}
