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

/** Cells of GeoSOT (GB/T 40087), as databases keep them. Each array has an entry for each cell. */
export interface GeoSOT64 {
  /** The digits of the 2D code, two bits each from the top bit, and zeros after them. */
  codes: BigUint64Array;
  /** For 3D cells: the bits of the height, from the top bit. */
  heights?: Uint32Array;
  /** GeoSOT's own levels, up to 32. */
  levels: Uint8Array;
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
