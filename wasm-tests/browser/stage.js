// Runs in the page: a Cesium scene that draws only when told to, and the means to read its pixels.

export async function sample() {
  return (await fetch('/examples/tianjin-six.geojson')).json();
}

export function rectangle(west, south, east, north) {
  const ring = [west, east, east, west].map((lon, i) => [lon, i < 2 ? south : north]);
  return { type: 'Polygon', coordinates: [ring] };
}

export class Stage {
  /** There is nothing but black behind the zones. */
  constructor({ width = 400, height = 300, globe = false, ...options } = {}) {
    this.container = document.body.appendChild(document.createElement('div'));
    this.container.style.cssText = `width: ${width}px; height: ${height}px`;
    this.widget = new Cesium.CesiumWidget(this.container, {
      baseLayer: false,
      skyBox: false,
      skyAtmosphere: false,
      useDefaultRenderLoop: false,
      showRenderLoopErrors: false,
      creditContainer: document.createElement('div'),
      contextOptions: { webgl: { preserveDrawingBuffer: true } },
      msaaSamples: 1,
      ...options,
    });
    this.scene = this.widget.scene;
    this.scene.rethrowRenderErrors = true;
    Object.assign(this.scene.globe, { show: globe, showGroundAtmosphere: false, baseColor: Cesium.Color.BLACK });
    this.scene.fog.enabled = false;
  }

  /** Degrees and metres. */
  lookAt([lon, lat, height], heading, pitch, range) {
    const { camera } = this.scene;
    const offset = new Cesium.HeadingPitchRange(Cesium.Math.toRadians(heading), Cesium.Math.toRadians(pitch), range);
    camera.lookAt(Cesium.Cartesian3.fromDegrees(lon, lat, height), offset);
    camera.lookAtTransform(Cesium.Matrix4.IDENTITY);
  }

  add(airspace, options) {
    return this.scene.primitives.add(new BeidouGrid.GridPrimitive(airspace, options));
  }

  render() {
    this.widget.resize();
    this.widget.render();
  }

  async renderUntil(isDone) {
    const deadline = performance.now() + 120_000;
    do {
      if (performance.now() > deadline) throw new Error('The scene did not settle.');
      this.render();
      await new Promise((resolve) => setTimeout(resolve, 2));
    } while (!isDone());
  }

  /** Draws until the primitive and the globe have loaded, and returns the picture. */
  async settle(primitive) {
    const { globe } = this.scene;
    let isSettled = false;
    const settled = primitive.settled().finally(() => (isSettled = true));
    await Promise.all([settled, this.renderUntil(() => isSettled && (!globe.show || globe.tilesLoaded))]);
    return this.picture();
  }

  /** How many frames are drawn in ten ticks, after a few to come to rest. */
  async idleFrames() {
    let [ticks, frames] = [0, 0];
    const stop = this.scene.postRender.addEventListener(() => (frames += Number(ticks >= 5)));
    await this.renderUntil(() => ++ticks === 15);
    stop();
    return frames;
  }

  /** Of the last frame. */
  picture() {
    return new Picture(this.scene.canvas);
  }

  /** Where a position is on the canvas. */
  project([lon, lat, height]) {
    return this.scene.cartesianToCanvasCoordinates(Cesium.Cartesian3.fromDegrees(lon, lat, height));
  }

  destroy() {
    this.widget.destroy();
    this.container.remove();
  }
}

const isLit = (red, green, blue) => red + green + blue > 6;

export class Picture {
  constructor(canvas) {
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    context.drawImage(canvas, 0, 0);
    this.width = canvas.width;
    this.data = context.getImageData(0, 0, canvas.width, canvas.height).data;
  }

  at({ x, y }) {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(start, start + 3)];
  }

  /** How many pixels pass `test(red, green, blue, index)`. By default, those that are not black. */
  count(test = isLit) {
    const { data } = this;
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += Number(test(data[i], data[i + 1], data[i + 2], i));
    return count;
  }

  /** The pixels that only one of the two pictures covers, as a share of those that this one does. */
  mismatch({ data }) {
    return this.count((r, g, b, i) => isLit(r, g, b) !== isLit(data[i], data[i + 1], data[i + 2])) / this.count();
  }

  /** The pixels whose colours differ by more than `tolerance`, as a share of those that this one covers. */
  difference({ data }, tolerance) {
    const differs = (...pixel) => [0, 1, 2].some((c) => Math.abs(pixel[c] - data[pixel[3] + c]) > tolerance);
    return this.count(differs) / this.count();
  }
}
