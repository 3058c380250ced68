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
  /** Metres between the samples taken of a function. Default 30. */
  spacing?: number;
  /**
   * A cheaper `height` for points that are `spacing` metres apart, such as one from coarse tiles. Only views use it, for
   * zones that are too large to be sampled at once. Default: `height`.
   */
  coarseHeight?: (lonLat: Float64Array, spacing: number) => ArrayLike<number> | Promise<ArrayLike<number>>;
  /** The model goes on under the sea. Wherever it is below sea level, the ground is then the water's surface. */
  seaBed?: boolean;
}

export interface AirspaceOptions {
  /** Limits measured from the ground need it. */
  ground?: Ground;
  /** The height of sea level above the ellipsoid. Default: EGM96, fetched when first needed. */
  geoid?: HeightModel;
  /** Metres above the ellipsoid at which the cells of an unlimited zone end. Queries ignore it. Default 20,000. */
  ceiling?: number;
}
