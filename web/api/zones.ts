import type { GeoSOT64, Level } from './cells.js';
import type { Limit, Reference } from './ground.js';
import type { Route } from './routes.js';

export type Weekday = 'MON' | 'TUE' | 'WED' | 'THU' | 'FRI' | 'SAT' | 'SUN';

/** Hours that return every week. If `end` is not after `start`, they run into the next day. */
export interface WeeklyHours {
  /** The days on which the hours start, at the UTC offset of `start`. Default: every day. */
  days?: Weekday[];
  /** A time of day with its UTC offset, such as `'17:00Z'` or `'08:30:00+08:00'`. */
  start: string;
  end: string;
}

/** A string needs a UTC offset, as in `'2027-03-01T08:00+08:00'`. A missing end is open. */
export interface ActiveWindow {
  start?: Date | string;
  end?: Date | string;
  /** Narrows the window to these hours. */
  weekly?: WeeklyHours[];
}

export interface ZoneInput {
  id?: string;
  name?: string;
  /** A GeoJSON Polygon or MultiPolygon, or a Point if there is a `radius`. */
  geometry: object;
  /** Metres along the ellipsoid. */
  radius?: number;
  lower: Limit;
  upper: Limit;
  /** For limits that are bare numbers. */
  reference?: Reference;
  role?: 'keep-out' | 'keep-in';
  /**
   * Set by `load` where the file reads two ways, and was read as is safe for this role. The zone cannot then serve in
   * the other role.
   */
  readAs?: 'keep-out' | 'keep-in';
  geodesic?: boolean;
  /** Default: always. */
  active?: ActiveWindow[];
  /** A CSS colour. */
  color?: string;
  properties?: Record<string, unknown>;
}

/** Degrees, and metres above the ellipsoid. `west` is greater than `east` for a zone that crosses 180°. */
export interface Bounds {
  west: number;
  south: number;
  east: number;
  north: number;
  bottom: number;
  top: number;
}

export interface Zone extends Partial<ZoneInput & CellsInput & CombinedInput> {
  id: string;
  /** Its id in the file that it came from. */
  sourceId?: string;
  group?: string;
  /** If it is a corridor. */
  route?: Route;
  visible: boolean;
  bounds: Bounds;
}

export interface WorkOptions {
  /** `done` rises to `total`, and need not be whole. */
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
}

/** What any kind of zone can have. */
export type ZoneTraits = Pick<ZoneInput, 'id' | 'name' | 'active' | 'color' | 'properties'>;

/** A route as a zone. Its horizontal and vertical margins must be above 0. */
export interface RouteInput extends Route, ZoneTraits {}

/** Ready-made cells of any levels. Where two overlap, the finer counts, and of two that are the same, the later. */
export interface CellsInput extends ZoneTraits {
  codes?: readonly string[];
  /** In place of `codes`: cells of any GeoSOT levels from 9 to 32. */
  geosot?: GeoSOT64;
  /** 2D codes need limits. */
  lower?: Limit;
  upper?: Limit;
  reference?: Reference;
  /** A CSS colour for each code. */
  colors?: readonly string[];
  /** A number for each code, shown on the `ramp`. */
  values?: ArrayLike<number>;
  /** The values at the two ends of the ramp. Default: the least and the greatest. */
  domain?: readonly [number, number];
  /** CSS colours, evenly spaced. */
  ramp?: readonly string[];
  /** What a coarser box shows, from afar, of the values beneath it. Default `'max'`. */
  aggregate?: 'max' | 'mean' | 'sum';
}

/** All that is in one of `include`, in one of `within` if that is given, and in none of `exclude`, by their ids. */
export interface CombinedInput extends ZoneTraits {
  include: readonly string[];
  within?: readonly string[];
  exclude?: readonly string[];
  /** Only the members that are active then count. Default: all of them. */
  time?: Date | string;
}

export interface QueryOptions {
  /** Answers by the cells of this level. Default: by exact geometry. */
  level?: Level;
  /** Leaves out the zones for which it returns false. Hidden zones count unless it does. */
  filter?: (zone: Zone) => boolean;
}

export interface PointOptions extends QueryOptions {
  /** Leaves out the zones that are not active then, and the corridors whose aircraft is elsewhere. */
  time?: Date | string;
}

/** The zones of point `n` are `ids.slice(offsets[n], offsets[n + 1])`. */
export interface ZonesOfPoints {
  offsets: Uint32Array;
  ids: string[];
}

/** The ids of the zones that one step added, changed or removed. */
export interface ZonesChange {
  added: string[];
  changed: string[];
  removed: string[];
}
