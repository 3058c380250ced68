/** An elevation is the sum of the first three times a pixel's red, green and blue, less the fourth. */
export type Encoding = readonly [red: number, green: number, blue: number, baseShift: number];

/** An image of elevations. */
export class DemTile {
  private constructor(
    private readonly size: number,
    private readonly pixels: Uint8Array | Uint8ClampedArray,
    private readonly encoding: Encoding,
  ) {}

  static async decode(file: Blob, [red, green, blue, baseShift]: Encoding): Promise<DemTile> {
    const image = await createImageBitmap(file, { colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
    try {
      const { width: size, height } = image;
      if (size !== height) throw new Error(`It is ${size} × ${height} pixels, and not square.`);
      const { pixels, isBgr } = await pixelsOf(image);
      return new DemTile(size, pixels, isBgr ? [blue, green, red, baseShift] : [red, green, blue, baseShift]);
    } finally {
      image.close();
    }
  }

  /** Bilinear between the middles of pixels. `u` and `v` run from 0 to 1, from the north-west corner. */
  elevationAt(u: number, v: number): number {
    const last = this.size - 1;
    const [x, y] = [u, v].map((share) => Math.max(0, Math.min(share * this.size - 0.5, last)));
    const [west, north] = [Math.floor(x), Math.floor(y)];
    const along = (row: number) =>
      this.#at(west, row) * (west + 1 - x) + this.#at(Math.min(west + 1, last), row) * (x - west);
    return along(north) * (north + 1 - y) + along(Math.min(north + 1, last)) * (y - north);
  }

  #at(column: number, row: number): number {
    const { pixels, encoding } = this;
    const at = 4 * (row * this.size + column);
    return pixels[at] * encoding[0] + pixels[at + 1] * encoding[1] + pixels[at + 2] * encoding[2] - encoding[3];
  }
}

/** Against fingerprinting, browsers may add noise to what is read from a canvas, and one step of red is 256 m. */
async function pixelsOf(image: ImageBitmap): Promise<{ pixels: Uint8Array | Uint8ClampedArray; isBgr?: boolean }> {
  // eslint-disable-next-line compat/compat -- Firefox has it from 130, and the canvas serves before that.
  const frame = globalThis.VideoFrame && new VideoFrame(image, { timestamp: 0 });
  try {
    if (frame && /^(RGB|BGR)/.test(String(frame.format))) {
      const pixels = new Uint8Array(frame.allocationSize());
      await frame.copyTo(pixels);
      return { pixels, isBgr: frame.format!.startsWith('BGR') };
    }
  } finally {
    frame?.close();
  }
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(image, 0, 0);
  return { pixels: context.getImageData(0, 0, image.width, image.height).data };
}
