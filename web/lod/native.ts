// What src/bindings/lod.cpp gives JavaScript.

import type { Handle, Native } from '../runtime/native.js';

/** One camera's choices, and a share in the group. */
export interface NativeLodView extends Handle {
  another(): NativeLodView;
  setFleet(arrays: ArrayLike<number>[]): void;
  update(camera: number[], surface: number): Float64Array;
}

export interface LodNative extends Native {
  createLodGroup(arrays: ArrayLike<number>[], sizes: number[], hysteresis: number): NativeLodView;
}
