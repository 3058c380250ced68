import type { Grid } from 'beidou-grid-wasm';
import { GeographicTilingScheme, GridImageryProvider, Math as CesiumMath } from 'cesium';

const TILE_PIXELS = 256;
/** Lines fade in between these distances apart, in pixels. */
const [FAINT, FULL] = [5, 120];

/** Imagery that needs no server: the lines between the 2D cells of every level that is wide enough to see. */
export class LatticeImagery extends GridImageryProvider {
  readonly #sizes: { lon: number; lat: number }[];

  constructor(grid: Grid) {
    super({ tilingScheme: new GeographicTilingScheme(), tileWidth: TILE_PIXELS, tileHeight: TILE_PIXELS });
    this.#sizes = Array.from({ length: 10 }, (_, i) => {
      const { east, north } = grid.decode(grid.encode([0, 0], i + 1));
      return { lon: east, lat: north };
    });
  }

  override requestImage(x: number, y: number, level: number): Promise<HTMLCanvasElement> {
    const tile = this.tilingScheme.tileXYToRectangle(x, y, level);
    const [west, north, span] = [tile.west, tile.north, tile.width].map((angle) => CesiumMath.toDegrees(angle));
    const scale = TILE_PIXELS / span;
    const canvas = Object.assign(document.createElement('canvas'), { width: TILE_PIXELS, height: TILE_PIXELS });
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.fillStyle = '#a9c3ee';

    const lines = (start: number, step: number, draw: (pixel: number) => void) => {
      for (let i = Math.floor(start / step); (i - 1) * step < start + span; i++) draw((i * step - start) * scale - 0.5);
    };
    for (const { lon, lat } of this.#sizes.filter(({ lat }) => lat * scale > FAINT)) {
      context.globalAlpha = 0.2 * Math.min(1, Math.log((lat * scale) / FAINT) / Math.log(FULL / FAINT));
      lines(west, lon, (pixel) => context.fillRect(pixel, 0, 1, TILE_PIXELS));
      lines(-north, lat, (pixel) => context.fillRect(0, pixel, TILE_PIXELS, 1));
    }
    return Promise.resolve(canvas);
  }
}
