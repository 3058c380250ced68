import type { Cesium, Context, Texture } from './internals.js';

/** As in shaders/cesium/runs.vert.glsl. */
const WIDTH = 1024;

/** A list of vectors of four numbers, for a vertex shader to read. */
export class DataTexture {
  readonly texture: Texture;

  constructor({ PixelDatatype, Sampler, Texture }: Cesium, context: Context, vectors: number, isOfFloats: boolean) {
    this.texture = new Texture({
      context,
      width: Math.min(vectors, WIDTH),
      height: Math.ceil(vectors / WIDTH),
      pixelDatatype: isOfFloats ? PixelDatatype.FLOAT : PixelDatatype.UNSIGNED_BYTE,
      sampler: Sampler.NEAREST,
      flipY: false,
    });
    // Or Cesium would first upload as many zeros.
    Object.assign(this.texture, { _initialized: true });
  }

  /** Whole rows go in one piece, and a part of a row in another. */
  write(first: number, numbers: Float32Array | Uint8Array): void {
    for (let done = 0, left = numbers.length / 4; left > 0; left = numbers.length / 4 - done) {
      const [xOffset, yOffset] = [(first + done) % WIDTH, Math.floor((first + done) / WIDTH)];
      const width = Math.min(left, WIDTH - xOffset);
      const height = width === WIDTH ? Math.floor(left / WIDTH) : 1;
      const arrayBufferView = numbers.subarray(4 * done, 4 * (done += width * height));
      this.texture.copyFrom({ source: { width, height, arrayBufferView }, xOffset, yOffset });
    }
  }

  destroy(): void {
    this.texture.destroy();
  }
}
