// Runs in the page of wasm-tests/browser/support.mjs.
/* global grid, Stage, rectangle, sample */
import * as maplibregl from '/node_modules/maplibre-gl/dist/maplibre-gl.mjs';
import * as THREE from '/node_modules/three/build/three.module.js';
import { CELL, withoutDrawing } from './cesium-page.js';
import { flightIntoZoneA, STRESS_OPTIONS } from './flight.js';

const [WIDTH, HEIGHT] = [800, 500];
const nextFrame = () => new Promise(requestAnimationFrame);

// A host adds an airspace, and draws it from an eye to a target, which gives the main thread's time for the frame.

function cesiumHost() {
  const stage = new Stage({ width: WIDTH, height: HEIGHT });
  withoutDrawing(stage);
  // As MapLibre's.
  stage.scene.camera.frustum.fov = 2 * Math.atan(WIDTH / HEIGHT / 3);
  return {
    add: (airspace, options) => stage.add(airspace, options),
    async draw(...ends) {
      const [destination, at] = ends.map((position) => Cesium.Cartesian3.fromDegrees(...position));
      const unit = (vector) => Cesium.Cartesian3.normalize(vector, new Cesium.Cartesian3());
      const direction = unit(Cesium.Cartesian3.subtract(at, destination, at));
      stage.scene.camera.setView({ destination, orientation: { direction, up: unit(destination) } });
      await nextFrame();
      const start = performance.now();
      stage.render();
      return performance.now() - start;
    },
  };
}

async function mapLibreHost() {
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  const map = new maplibregl.Map({
    container,
    style: { version: 8, sources: {}, layers: [] },
    maxPitch: 85,
    centerClampedToGround: false,
  });
  await map.once('load');
  const gl = map.getCanvas().getContext('webgl2');
  for (const name of ['drawElementsInstanced', 'drawArrays', 'clear', 'clearBufferfv', 'blitFramebuffer'])
    gl[name] = () => {};
  // Frames are drawn only by `redraw`, where they are timed.
  map.triggerRepaint = () => {};
  return {
    add: (airspace, options) => map.addLayer(new BeidouGrid.GridLayer(airspace, options)),
    async draw(eye, target) {
      map.jumpTo(
        map.calculateCameraOptionsFromTo(
          new maplibregl.LngLat(...eye),
          eye[2],
          new maplibregl.LngLat(...target),
          target[2],
        ),
      );
      await nextFrame();
      const start = performance.now();
      map.redraw();
      return performance.now() - start;
    },
  };
}

async function meanFrameTime(host) {
  const flight = flightIntoZoneA(10);
  let sum = 0;
  for (const [eye, target] of flight) sum += await host.draw(eye, target);
  return sum / flight.length;
}

/**
 * For each round, what the zones add to a frame of the same flight: in MapLibre, then in Cesium, which makes our calls
 * of WebGL itself, after `update`. Nothing is rasterised.
 */
export async function flights({ repeats, style }) {
  const addedTime = async (host) => {
    const airspace = grid.createAirspace({ geoid: 0 });
    await airspace.load(await sample());
    host.add(airspace, { ...STRESS_OPTIONS, style });
    // The first frames compile the shaders.
    for (let frame = 0; frame < 15; frame++) await host.draw(...flightIntoZoneA()[0]);
    const withZones = await meanFrameTime(host);
    airspace.destroy();
    return withZones - (await meanFrameTime(host));
  };
  const [mapLibre, cesium] = [await mapLibreHost(), cesiumHost()];
  const rounds = [];
  while (rounds.length <= repeats) rounds.push([await addedTime(mapLibre), await addedTime(cesium)]);
  return rounds.slice(1);
}

/** For each round, a whole frame of 131,072 cells in three.js: as our shell, then as an `InstancedMesh` of boxes. */
export async function threeFrames(repeats) {
  const [across, layers, size] = [64, 32, new THREE.Vector3(6, 7.66, 7.7)];
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  const gl = renderer.getContext();
  const camera = new THREE.PerspectiveCamera(40, WIDTH / HEIGHT, 1, 10_000);
  const middle = new THREE.Vector3(across, layers, -across).multiply(size).divideScalar(2);
  camera.position.set(-550, 640, 960).add(middle);
  camera.lookAt(middle);

  const material = new THREE.MeshBasicMaterial({ color: 'red', transparent: true, opacity: 0.3, depthWrite: false });
  const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(...size), material, across * across * layers);
  for (let i = 0; i < boxes.count; i++) {
    const cell = new THREE.Vector3(i % across, Math.floor(i / across / across), Math.floor(i / across) % across);
    boxes.setMatrixAt(
      i,
      new THREE.Matrix4().setPosition(cell.addScalar(0.5).multiply(size).reflect({ x: 0, y: 0, z: 1 })),
    );
  }
  const [empty, full] = [new THREE.Scene(), new THREE.Scene().add(boxes)];

  const airspace = grid.createAirspace();
  const geometry = rectangle(117, 39, 117 + (across - 0.5) * CELL, 39 + (across - 0.5) * CELL);
  await airspace.add({ geometry, lower: 0, upper: size.y * layers, reference: 'ellipsoid' });
  const drawShell = () => {
    renderer.render(empty, camera);
    zones.render({
      view: camera.matrixWorldInverse.elements,
      projection: camera.projectionMatrix.elements,
      origin: [117, 39],
    });
  };
  const zones = new BeidouGrid.GridRenderer(gl, airspace, { lod: { distances: { 7: 1e6 } }, onChange: drawShell });
  await zones.settled();

  const timeOf = (draw) => {
    const start = performance.now();
    draw();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - start;
  };
  const round = () => [timeOf(drawShell), timeOf(() => renderer.render(full, camera))];
  return Array.from({ length: repeats + 1 }, round).slice(1);
}
