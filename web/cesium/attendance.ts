import type { FrameState } from './internals.js';

/** Tells whether Cesium has passed a primitive over, as it does when a collection that holds it is hidden. */
export class Attendance {
  #frameNumber?: number;

  /** For `update`. Returns whether this is its first call in the frame: a 2D map is drawn in two halves at 180°. */
  attend({ frameNumber }: FrameState): boolean {
    const isFirst = frameNumber !== this.#frameNumber;
    this.#frameNumber = frameNumber;
    return isFirst;
  }

  /** For `postPassesUpdate`, which is called on every tick, and for hidden primitives too. */
  wasPassedOver({ newFrame, frameNumber }: FrameState): boolean {
    return newFrame && frameNumber !== this.#frameNumber;
  }
}
