// What src/bindings/lod.cpp gives JavaScript.

import type { PickedInstance } from '../api/lod.js';
import type { Handle, Native } from '../runtime/native.js';

/** One camera's choices, and a share in the group. */
export interface NativeLodView extends Handle {
  another(): NativeLodView;
  setFleet(arrays: ArrayLike<number>[]): void;
  update(camera: number[], surface: number, scale: number, relativeHeight: number): Float64Array;
  pick(ray: number[], length: number): PickedInstance | undefined;
}

export interface LodNative extends Native {
  createLodGroup(
    arrays: ArrayLike<number>[],
    sizes: number[],
    hysteresis: number,
    minimumPixelSize: number,
  ): NativeLodView;
}
