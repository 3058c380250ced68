import type { FrameState } from './internals.js';

/** Follows Cesium's calls of a primitive. */
export class FrameWatch {
  #frameNumber?: number;
  #isInFirstHalf = false;

  /** For `update`. A 2D map is drawn, and picked, in two halves at 180°. Returns false for the second. */
  noteUpdate({ frameNumber, passes, camera }: FrameState, isFromAbove = false): boolean {
    if (passes.render) this.#frameNumber = frameNumber;
    const isHalf = isFromAbove && camera.frustum.projectionMatrix[12] !== 0;
    const isSecond = isHalf && this.#isInFirstHalf;
    this.#isInFirstHalf = isHalf && !isSecond;
    return !isSecond;
  }

  /**
   * For `postPassesUpdate`, which is called on every tick. Cesium passes a primitive over when a collection that holds
   * it is hidden.
   */
  wasPassedOver({ newFrame, frameNumber }: FrameState): boolean {
    this.#isInFirstHalf = false;
    return newFrame && frameNumber !== this.#frameNumber;
  }
}
