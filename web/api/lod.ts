import type { Vec3 } from './cells.js';

/** Triangles, in metres: x to the right, y ahead and z up. Both sides of them are drawn. */
export interface Mesh {
  positions: Float32Array;
  /** Default: each triangle is shaded flat. */
  normals?: Float32Array;
  /** Red, green, blue and alpha for each vertex, from 0 to 1, which an instance's colour multiplies. Default white. */
  colors?: Float32Array;
  indices: Uint16Array | Uint32Array;
}

/**
 * A mesh, and up to three coarser ones, without a gap. A size is the diameter of the sphere around all of them, as a
 * share of the viewport's height. Sizes must descend.
 */
export interface LodGroupOptions {
  mesh: Mesh;
  lod1?: Mesh;
  lod2?: Mesh;
  lod3?: Mesh;
  /** Below this, `lod1` takes over. Default 0.25. */
  lod1Size?: number;
  /** Default 0.11. */
  lod2Size?: number;
  /** Default 0.05. */
  lod3Size?: number;
  /** Below this, nothing is drawn. Default 0, which never hides. */
  cullSize?: number;
  /** Detail that was given up comes back only this share beyond its size. Default 0.1. */
  hysteresis?: number;
  /** An instance is enlarged to at least this many CSS pixels across, and gets the mesh for that size. Default 0. */
  minimumPixelSize?: number;
}

/** Keep each thing at the same index from call to call: hysteresis goes by the index. */
export interface LodInstances {
  /** Longitude, latitude and metres above the ellipsoid, for each. */
  positions: Float64Array;
  /** Degrees clockwise from north. Default 0. */
  headings?: Float32Array;
  /** Degrees, nose up. Default 0. */
  pitches?: Float32Array;
  /** Degrees, right side down. Default 0. */
  rolls?: Float32Array;
  /** Default 1. */
  scales?: Float32Array;
  /** Red, green, blue and alpha, from 0 to 1, for each. Default white. */
  colors?: Float32Array;
}

/** One instanced draw. The arrays are views on WASM memory: use them before the next call into the package. */
export interface LodLevel {
  mesh: Mesh;
  count: number;
  /** 16 floats each, column-major: from the mesh to Earth-fixed axes, relative to the camera's position. */
  matrices: Float32Array;
  colors: Float32Array;
}

export interface PickedInstance {
  index: number;
  /** Metres along the ray. */
  distance: number;
}

/** Valid until the next update. */
export interface LodFrame {
  /** One for each of the group's meshes, the finest first. */
  levels: readonly LodLevel[];
  /** With `radius`, a sphere that holds every instance, in view or not. */
  center: Vec3;
  radius: number;
}
