// Runs in the page: a small black map with a layer on it, and the means to read its pixels.
/* global maplibregl, grid */
import { GridLayer } from 'beidou-grid-wasm/maplibre';

export { groundFromTiles } from 'beidou-grid-wasm/maplibre';

export const [WIDTH, HEIGHT] = [160, 120];

export const styleOf = (color, more = {}) => ({
  version: 8,
  sources: {},
  layers: [{ id: color, type: 'background', paint: { 'background-color': color } }],
  ...more,
});

export const dem = (encoding = 'terrarium') => ({
  type: 'raster-dem',
  tiles: [`${location.origin}/dem/${encoding}/{z}/{x}/{y}.png`],
  encoding,
  tileSize: 512,
  maxzoom: 14,
});

export function box(west, south, east, north) {
  const ring = [west, east, east, west, west].map((lon, i) => [lon, i === 2 || i === 3 ? north : south]);
  return { type: 'Polygon', coordinates: [ring] };
}

export class MapStage {
  static async open() {
    const container = document.body.appendChild(document.createElement('div'));
    container.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
    const map = new maplibregl.Map({
      container,
      style: styleOf('black'),
      maxPitch: 85,
      maxZoom: 24,
      attributionControl: false,
      canvasContextAttributes: { preserveDrawingBuffer: true },
    });
    await map.once('load');
    return Object.assign(new MapStage(), { map });
  }

  /** Puts a new airspace on the map, in place of the last. */
  show(heights = { geoid: 0 }, options = {}) {
    this.airspace?.destroy();
    this.airspace = grid.createAirspace(heights);
    this.layer = new GridLayer(this.airspace, { opacity: 1, deferWhileMoving: { levels: [] }, ...options });
    this.map.addLayer(this.layer);
    return this.airspace;
  }

  async look(camera, projection = 'mercator') {
    this.map.setProjection({ type: projection });
    this.map.jumpTo({ pitch: 0, bearing: 0, ...camera });
    return this.picture();
  }

  /** Once the map and the layer have loaded. It gives the red, green and blue at a point. */
  async picture() {
    const { map } = this;
    do await this.layer.settled();
    while (!map.loaded() || !map.areTilesLoaded());
    await this.layer.settled();
    const { width, height } = map.getCanvas();
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(map.getCanvas(), 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const at = ({ x, y }) => [...data.subarray(4 * (Math.floor(y) * width + Math.floor(x))).subarray(0, 3)];
    const red = [];
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i] > data[4 * i + 2] + 8) red.push({ x: (i % width) + 0.5, y: Math.floor(i / width) + 0.5 });
    }
    return { at, red, isRed: (point) => at(point)[0] > at(point)[2] + 8 };
  }

  /**
   * Shows one cell, north-east of the camera, whose floor is `elevation` above sea level. Gives how many pixels its
   * south-west corner is drawn from where the map projects it. `away` is where that is from the middle, in pixels.
   */
  async cornerError({ place, level, elevation = 0, away = [20.3, -15.3], projection, ...camera }) {
    const cell = grid.decode(grid.encode([...place, 1050], level));
    const options = { level, edges: false, lod: { cellSize: 1e-4 } };
    await this.show({ geoid: cell.bottom - elevation }, options).addCells({ codes: [cell.code], color: 'red' });
    const corner = [cell.west, cell.south];
    await this.look({ center: corner, ...camera }, projection);
    const center = this.map.unproject([WIDTH / 2 - away[0], HEIGHT / 2 - away[1]]);
    const { red } = await this.look({ center, ...camera }, projection);
    const { x, y } = this.map.project(corner);
    const lowest = Math.max(...red.map((pixel) => pixel.y));
    const leftmost = Math.min(...red.filter((pixel) => pixel.y > lowest - 2).map((pixel) => pixel.x));
    return Math.max(Math.abs(leftmost - 0.5 - x), Math.abs(lowest + 0.5 - y));
  }

  /** How many frames the map draws after a change, before it rests. */
  async framesAfter(change) {
    await this.picture();
    const rest = async () => {
      for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
    };
    await Promise.all([this.map.once('idle'), this.map.triggerRepaint()]);
    let frames = 0;
    const { unsubscribe } = this.map.on('render', () => frames++);
    await change();
    await rest();
    unsubscribe();
    return frames;
  }
}
