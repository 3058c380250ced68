// Runs in the page of wasm-tests/browser/support.mjs.
/* global grid, Stage, rectangle, sample */
import { baselineTimePerCell } from './baseline.js';
import { flightIntoZoneA, STRESS_OPTIONS } from './flight.js';

const ALL_AT_7 = { lod: { distances: { 7: 1e6 } }, budget: { cells: 1e6 } };
export const CELL = 1 / 14_400;

/** A stage that looks at a block of cells of level 7. */
async function block(across, layers) {
  const stage = new Stage({ width: 800, height: 500 });
  const airspace = grid.createAirspace();
  const geometry = rectangle(117, 39, 117 + (across - 0.5) * CELL, 39 + (across - 0.5) * CELL);
  await airspace.add({ id: 'block', geometry, lower: 0, upper: 7.66 * layers, reference: 'ellipsoid' });
  stage.lookAt([117 + (across * CELL) / 2, 39 + (across * CELL) / 2, 4 * layers], 30, -30, 20 * across);
  return { stage, airspace };
}

/** Does all for a frame but rasterise it. Returns the way back. */
export function withoutDrawing({ scene: { context } }) {
  const { glDrawElementsInstanced, _gl: gl } = context;
  context.glDrawElementsInstanced = gl.drawElements = gl.drawArrays = gl.clear = () => {};
  return () => {
    context.glDrawElementsInstanced = glDrawElementsInstanced;
    for (const name of ['drawElements', 'drawArrays', 'clear']) delete gl[name];
  };
}

/** Adds to `times` what each call of a method takes. */
function clock(object, name, times) {
  const method = object[name];
  object[name] = function (...args) {
    const start = performance.now();
    const result = method.apply(this, args);
    times.push(performance.now() - start);
    return result;
  };
}

async function settledScene({ stage, airspace }, options) {
  const primitive = stage.add(airspace, { ...ALL_AT_7, ...options });
  const restore = withoutDrawing(stage);
  await stage.settle(primitive);
  restore();
  frameTime(stage);
  return { frameTime: () => frameTime(stage), stats: primitive.stats };
}

async function sceneOfPrimitives({ stage }, primitives) {
  for (const primitive of primitives) stage.scene.primitives.add(primitive);
  const restore = withoutDrawing(stage);
  await stage.renderUntil(() => primitives.every(({ ready }) => ready));
  restore();
  frameTime(stage);
  return { frameTime: () => frameTime(stage) };
}

export function frameTime(stage) {
  const start = performance.now();
  stage.render();
  stage.scene.context.readPixels({ width: 1, height: 1 });
  return performance.now() - start;
}

export function aim(stage, eyeAndTarget) {
  const [destination, at] = eyeAndTarget.map((position) => Cesium.Cartesian3.fromDegrees(...position));
  const unit = (vector) => Cesium.Cartesian3.normalize(vector, new Cesium.Cartesian3());
  const direction = unit(Cesium.Cartesian3.subtract(at, destination, at));
  stage.scene.camera.setView({ destination, orientation: { direction, up: unit(destination) } });
}

export async function frameTimes(repeats) {
  const six = { stage: new Stage({ width: 800, height: 500 }), airspace: grid.createAirspace() };
  await six.airspace.load(await sample());
  six.stage.lookAt([117.155, 39.115, 800], 0, -35, 13_000);
  const scenes = [
    await settledScene(six),
    await settledScene(await block(36, 15), { style: 'cells' }),
    await settledScene(await block(36, 15)),
    await sceneOfPrimitives(await block(36, 15), ownPrimitives(36, 15)),
  ];
  return {
    stats: scenes[0].stats,
    rounds: Array.from({ length: repeats }, () => scenes.map((scene) => scene.frameTime())),
  };
}

function ownPrimitives(across, layers) {
  const { BoxGeometry, BoxOutlineGeometry, Cartesian3, ColorGeometryInstanceAttribute, GeometryInstance } = Cesium;
  const dimensions = new Cartesian3(6, 7.7, 7.66);
  const color = ColorGeometryInstanceAttribute.fromColor(Cesium.Color.RED.withAlpha(0.3));
  const matrices = Array.from({ length: across * across * layers }, (_, i) => {
    const [x, y, z] = [i % across, Math.floor(i / across) % across, Math.floor(i / across / across)];
    return Cesium.Transforms.eastNorthUpToFixedFrame(Cartesian3.fromDegrees(117 + x * CELL, 39 + y * CELL, 7.66 * z));
  });
  const { FLAT_VERTEX_FORMAT: vertexFormat } = Cesium.PerInstanceColorAppearance;
  return [BoxGeometry, BoxOutlineGeometry].map((kind) => {
    const geometry = kind.fromDimensions({ dimensions, vertexFormat });
    return new Cesium.Primitive({
      geometryInstances: matrices.map(
        (modelMatrix) => new GeometryInstance({ geometry, modelMatrix, attributes: { color } }),
      ),
      appearance: new Cesium.PerInstanceColorAppearance({ flat: true }),
      allowPicking: false,
    });
  });
}

/** The main thread's time and the peak memory to get 131,072 boxes with their outlines ready to draw. */
export async function bringIn(whose) {
  const { stage, airspace } = await block(64, 32);
  withoutDrawing(stage);
  // Cesium's own shaders, and its first frame, count for neither.
  stage.render();
  globalThis.gc();
  const memory = () => performance.memory.usedJSHeapSize + grid.allocatedBytes;
  const before = memory();
  let peak = 0;
  stage.scene.postRender.addEventListener(() => (peak = Math.max(peak, memory() - before)));

  const times = [];
  const maker = {
    make: () =>
      whose === 'ours'
        ? [new BeidouGrid.GridPrimitive(airspace, { ...ALL_AT_7, style: 'cells' })]
        : ownPrimitives(64, 32),
  };
  clock(maker, 'make', times);
  const primitives = maker.make();
  for (const primitive of primitives) clock(stage.scene.primitives.add(primitive), 'update', times);
  if (whose === 'ours') await stage.settle(primitives[0]);
  else await stage.renderUntil(() => primitives.every(({ ready }) => ready));
  return { time: times.reduce((a, b) => a + b), peak };
}

/** For each flight, the time of `GridPrimitive.update` in every frame, and the baseline's for 150,000 cells. */
export async function flights(repeats) {
  const stage = new Stage({ width: 800, height: 500 });
  withoutDrawing(stage);
  const results = [];
  baselineTimePerCell();
  while (results.length < repeats) {
    const airspace = grid.createAirspace();
    await airspace.load(await sample());
    const times = [];
    clock(stage.add(airspace, STRESS_OPTIONS), 'update', times);
    for (const camera of flightIntoZoneA()) {
      aim(stage, camera);
      stage.render();
      await new Promise((resolve) => setTimeout(resolve, 14));
    }
    stage.scene.primitives.removeAll();
    airspace.destroy();
    results.push({ times, baseline: 150_000 * baselineTimePerCell() });
  }
  return results;
}
