/** A `raster-dem` source of a MapLibre style, with the same defaults. It has `tiles`, or the `url` of a TileJSON. */
export interface DemSource {
  type?: string;
  tiles?: readonly string[];
  url?: string;
  encoding?: 'terrarium' | 'mapbox' | 'custom';
  minzoom?: number;
  maxzoom?: number;
  tileSize?: number;
  scheme?: 'xyz' | 'tms';
  /** These four are for the encoding `'custom'`. */
  redFactor?: number;
  greenFactor?: number;
  blueFactor?: number;
  baseShift?: number;
}

export interface TileOptions {
  /** Metres between samples. Default 30. */
  spacing?: number;
  /** As in `Ground`. Default: true for Terrarium tiles, and for a TileJSON that is given no `encoding`. */
  seaBed?: boolean;
  /** For headers, or a protocol of your own. Default: the global `fetch`. */
  fetch?: (url: string) => Promise<Response>;
}
