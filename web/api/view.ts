import type { GridError } from '../error.js';
import type { Cell, Level, Vec3 } from './cells.js';
import type { Zone } from './zones.js';

/** In `setOptions`, what is left out stays as it is, also within a group. `undefined` restores the default. */
export interface ViewOptions {
  /** `'shell'`, the default, is a zone's outer faces with the lattice drawn on them. `'cells'` is a box for each. */
  style?: 'cells' | 'shell';
  /** The finest level to show. Default 7. */
  level?: Level;
  lod?: {
    /** A level is drawn where one of its cells covers this share of the viewport's height. Default 0.01. */
    cellSize?: number;
    /**
     * For each level named, the greatest distance in metres at which it is drawn, such as `{ 7: 1500, 6: 6000 }`.
     * `cellSize` chooses only among the levels coarser than all of these.
     */
    distances?: Record<Level, number>;
    /** Detail that was given up comes back only this share beyond its threshold. Default 0.1. */
    hysteresis?: number;
  };
  /** What does not fit is drawn coarser. A face counts as a cell. Defaults: 150,000 cells, and 128 queued tiles. */
  budget?: { cells?: number; byLevel?: Record<Level, number>; queue?: number };
  /** Caps on what is kept though not in use. Defaults: 2,048 tiles, and four times the budget's cells. */
  cache?: { tiles?: number; cells?: number; byLevel?: Record<Level, { tiles?: number; cells?: number }> };
  /** Levels that get no new tiles until the camera has rested. Defaults: 7 to 10, and 120 ms. */
  deferWhileMoving?: { levels: Level[]; idleMs?: number };
  /** Hides the zones that are not active at this time. */
  time?: Date | string;
  /** Metres above the ellipsoid. A shell gets a gridded floor there, and of boxes only that layer is shown. */
  slice?: number;
  /**
   * An unlimited zone is drawn open at the top, and its walls fade out this many metres above its bottom. Default: a
   * height that suits the camera's. `Infinity` draws it closed, up to the airspace's ceiling.
   */
  unlimitedHeight?: number;
  /** For terrain that is drawn stretched: heights grow by `scale`, away from `relativeHeight`. Defaults: 1 and 0 m. */
  exaggeration?: { scale?: number; relativeHeight?: number };
  /** The empty grid, all round the camera, at `height` metres above the ellipsoid. Default `level`: the view's. */
  lattice?: { height: number; level?: Level };
  /** Only the zones for which it returns true are drawn and picked. It is asked when it is set, and of zones that change. */
  filter?: (zone: Zone) => boolean;
  /** The ids of zones that stand out, also from behind or inside others. */
  selected?: string | readonly string[];
  /** The 3D codes of cells to mark, as for hover and selection. */
  highlight?: string | readonly string[];
  /** Hears of faults that no caller is waiting for. Default: they are reported as uncaught errors. */
  onError?: (error: GridError) => void;
}

/** Earth-centred, Earth-fixed metres. It has either `fovY` or `orthographicHeight`. */
export interface Camera {
  position: Vec3;
  direction: Vec3;
  up: Vec3;
  /** Pixels. */
  width: number;
  height: number;
  /** Radians. */
  fovY?: number;
  /** Metres. */
  orthographicHeight?: number;
  /** False keeps what is outside the frustum or behind the horizon, as a flat map needs. */
  cull?: boolean;
}

/** Earth-centred, Earth-fixed metres. */
export interface PickRay {
  origin: Vec3;
  direction: Vec3;
  /** Metres after which it ends, as at the terrain. */
  length?: number;
}

/** Instances to draw. The arrays are views on WASM memory: use them before the next call into the package. */
export interface Tile {
  /** Tiles with the same key have the same matrices. */
  key: string;
  /** Goes up when the colours change. */
  colorVersion: number;
  /** The zones that the instances belong to, one after another. A box that stands in for several names one. */
  zones: readonly { id: string; count: number }[];
  level: Level;
  count: number;
  /** A face is the square z = 0 of the cube, and its z axis points out of the zone. */
  kind: 'boxes' | 'faces';
  /** 16 floats each, column-major: from the cube [-0.5, 0.5]³ to Earth-fixed axes, relative to `origin`. */
  matrices: Float32Array;
  /** Red, green, blue and alpha for each. */
  colors: Float32Array;
  /** For faces, 8 floats each that place the lattice's lines: see docs/renderers.md. Empty for boxes. */
  lattice: Float32Array;
  origin: Vec3;
}

export interface FrameTile extends Tile {
  /** `origin` less the camera's position, subtracted in doubles. */
  offset: Vec3;
  /** A sphere of this many metres around `origin` holds all the instances. */
  radius: number;
  /** Three vectors of four floats that say how it is to look: see docs/renderers.md. */
  uniforms: Float32Array;
}

/** Valid until the next update. */
export interface Frame {
  /** Exactly what is to be drawn. */
  tiles: readonly FrameTile[];
  /** A tile of one box for each highlighted cell. */
  highlights: readonly FrameTile[];
  /** Keys that will not come again, so that their GPU buffers can go. */
  released: readonly string[];
  /** Nothing is queued, running or deferred for this camera. */
  settled: boolean;
}

export interface Stats {
  /** In the last frame. */
  activeCells: number;
  activeTiles: number;
  activeCellsByLevel: Record<Level, number>;
  /** Kept, but not in use. */
  cachedCells: number;
  cachedTiles: number;
  /** Waiting or being made. */
  queuedTiles: number;
  /** Since the view was created. */
  generatedTiles: number;
  cacheHits: number;
}

export interface PickedCell extends Cell {
  /** Only a cell of the `lattice` that is in no zone has none. */
  zoneId?: string;
  /** For cells that were added with values. */
  value?: number;
}

export interface Appearance {
  /** Default true. */
  fill?: boolean;
  /** The fill's alpha. Default 0.3. */
  opacity?: number;
  /** The edges of boxes, or the lattice on a shell. Default true. */
  edges?: boolean;
  /** A CSS colour. Default: from the cell's own. */
  edgeColor?: string;
  /** Metres at which edges have faded away. Default: they fade as their cells shrink on the screen. */
  edgeFadeDistance?: number;
}
