// Runs in the page of wasm-tests/browser/support.mjs.
/* global grid, Stage */
import { aim, frameTime, withoutDrawing } from './cesium-page.js';
import { city, cityCamera } from './city.js';

async function ourCity(stage, bytes) {
  const airspace = grid.createAirspace();
  await airspace.load(bytes);
  const primitive = stage.add(airspace);
  const settle = async () => {
    let isSettled = false;
    const settled = primitive.settled().finally(() => (isSettled = true));
    await Promise.all([settled, stage.renderUntil(() => isSettled)]);
    return primitive.stats;
  };
  await settle();
  return settle;
}

async function cesiumsCity(stage, bytes) {
  const { Cartesian3, Color, ColorGeometryInstanceAttribute, PerInstanceColorAppearance } = Cesium;
  const { features } = JSON.parse(new TextDecoder().decode(bytes));
  const color = ColorGeometryInstanceAttribute.fromColor(Color.RED.withAlpha(0.3));
  const primitives = [Cesium.PolygonGeometry, Cesium.PolygonOutlineGeometry].map((kind) => {
    const geometryInstances = features.map(({ geometry, properties }, id) => {
      const polygonHierarchy = new Cesium.PolygonHierarchy(Cartesian3.fromDegreesArray(geometry.coordinates[0].flat()));
      const { FLAT_VERTEX_FORMAT: vertexFormat } = PerInstanceColorAppearance;
      const shape = new kind({ polygonHierarchy, height: 0, extrudedHeight: properties.upper, vertexFormat });
      return new Cesium.GeometryInstance({ id, geometry: shape, attributes: { color } });
    });
    const appearance = new PerInstanceColorAppearance({ flat: true });
    return stage.scene.primitives.add(new Cesium.Primitive({ geometryInstances, appearance }));
  });
  await stage.renderUntil(() => primitives.every(({ ready }) => ready));
}

/** From a file's bytes to the settled overview, without rasterising. */
async function bringIn(draw, bytes) {
  const stage = new Stage({ width: 800, height: 500 });
  const restore = withoutDrawing(stage);
  aim(stage, cityCamera(0));
  stage.render();
  globalThis.gc();
  const memory = () => performance.memory.usedJSHeapSize + grid.allocatedBytes;
  const before = memory();
  let peak = 0;
  const stop = stage.scene.postRender.addEventListener(() => (peak = Math.max(peak, memory() - before)));
  const start = performance.now();
  const settle = await draw(stage, bytes);
  const time = performance.now() - start;
  stop();
  restore();
  return { stage, settle, time, peak };
}

/** Each figure is a pair: ours, and Cesium's. */
export async function drawCity(buildings) {
  const bytes = city(buildings);
  const sides = [await bringIn(ourCity, bytes), await bringIn(cesiumsCity, bytes)];
  const [frames, drawCalls] = [[], []];
  for (const share of [0, 1]) {
    for (const { stage } of sides) aim(stage, cityCamera(share));
    const restore = withoutDrawing(sides[0].stage);
    drawCalls.push((await sides[0].settle()).drawCalls);
    restore();
    // The first round compiles the shaders.
    frames.push([0, 1, 2, 3].map(() => sides.map(({ stage }) => frameTime(stage))).slice(1));
  }
  return { time: sides.map(({ time }) => time), peak: sides.map(({ peak }) => peak), frames, drawCalls };
}
