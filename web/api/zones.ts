import type { Level, Position } from './cells.js';

/** What a height is measured from: the ellipsoid, mean sea level, or the terrain. */
export type Reference = 'ellipsoid' | 'msl' | 'ground';

/** Metres. A bare number is measured from the zone's `reference`. An `upper` of `Infinity` is unlimited. */
export type Limit = number | { height: number; reference: Reference };

/** Metres: one number for everywhere, or a function that gives one height for each pair in lon, lat, lon, lat, …. */
export type HeightModel = number | ((lonLat: Float64Array) => ArrayLike<number> | Promise<ArrayLike<number>>);

export interface Ground {
  height: HeightModel;
  /** What `height` is measured from. */
  reference: 'ellipsoid' | 'msl';
  /** Metres between the samples taken of a function. Default 30. A large zone gets fewer: see docs/heights.md. */
  spacing?: number;
}

export interface AirspaceOptions {
  /** Limits measured from the ground need it. */
  ground?: Ground;
  /** The height of sea level above the ellipsoid. Default: EGM96, fetched when first needed. */
  geoid?: HeightModel;
  /** Metres above the ellipsoid at which the cells of an unlimited zone end. Queries ignore it. Default 20,000. */
  ceiling?: number;
}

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

export interface Zone extends Partial<ZoneInput> {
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

export interface LoadOptions extends WorkOptions {
  /** The zones loaded under this name before are replaced, in one step. */
  group?: string;
  /** For limits whose reference the file does not give. */
  reference?: Reference;
  /** Called for each volume with its feature's properties and index. What it returns overrides what was read. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the caller knows the file's property types
  zone?: (properties: Record<string, any>, index: number) => Partial<ZoneInput>;
  /** `'gcj02'` and `'bd09'` are those of Chinese web maps. Default `'wgs84'`. */
  datum?: 'wgs84' | 'gcj02' | 'bd09';
  /** Loads the good features and lists the bad ones, where the default is to load nothing. */
  skipInvalid?: boolean;
}

export interface SkippedFeature {
  index: number;
  id?: string;
  /** The `code` that a `GridError` would have for it. */
  code: string;
  reason: string;
}

export interface LoadResult {
  added: string[];
  skipped: SkippedFeature[];
}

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

/** What any kind of zone can have. */
export type ZoneTraits = Pick<ZoneInput, 'id' | 'name' | 'active' | 'color' | 'properties'>;

/** A route as a zone. Its horizontal and vertical margins must be above 0. */
export interface RouteInput extends Route, ZoneTraits {}

/** Ready-made cells of any levels. Where two overlap, the finer counts, and of two that are the same, the later. */
export interface CellsInput extends ZoneTraits {
  codes: readonly string[];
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
