/** From 1 (6° × 4°) to 10 (1/2048″, about 1.5 cm). */
export type Level = number;

/** Degrees on CGCS2000, which is taken as WGS 84, then metres above the ellipsoid. */
export type Position = readonly [lon: number, lat: number, height?: number];

export type Vec3 = readonly [number, number, number];

/** Degrees, and metres above the ellipsoid. A 2D cell has no `bottom` or `top`. */
export interface Cell {
  code: string;
  level: Level;
  west: number;
  south: number;
  east: number;
  north: number;
  bottom?: number;
  top?: number;
}

/**
 * Which cells belong to a zone: those that hold any part of it, those whose centre it holds, or those that it holds
 * whole.
 */
export type Containment = 'overlap' | 'center' | 'inside';

export interface CoverOptions {
  /** Default `'overlap'`. */
  containment?: Containment;
  signal?: AbortSignal;
}

export interface CodesOptions extends CoverOptions {
  /** Gives the fewest codes, of mixed levels, that fill the same space. */
  compact?: boolean;
}
