// Runs in the page: draws the field in a viewer, and counts and times what reaches WebGL.

import { loadGrid } from '../../dist/index.js';
import { GridViewer } from '../../dist/viewer.js';
import { drone } from '../../examples/viewer/meshes.js';
import { field, PIXELS, POSE } from './field.js';

let frameStart;
const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) =>
  request((now) => {
    frameStart = performance.now();
    callback(now);
  });

const grid = await loadGrid();
const canvas = document.body.appendChild(
  Object.assign(document.createElement('canvas'), { width: PIXELS, height: PIXELS }),
);
const viewer = new GridViewer(canvas, grid.createAirspace(), { globe: false, compass: false, antialias: false });
viewer.setCamera(POSE);

const gl = canvas.getContext('webgl2');
let frame = {};
const draw = gl.drawElementsInstanced;
gl.drawElementsInstanced = (...args) => {
  frame.draws++;
  frame.triangles += (args[1] / 3) * args[4];
  draw.apply(gl, args);
};

/** From the start of the viewer's callback, so with the choice and the upload, until the last pixel is done. */
async function measureFrame() {
  frame = { draws: 0, triangles: 0 };
  await viewer.settled();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return { ...frame, ms: performance.now() - frameStart };
}

/** Without `sizes`, every drone has the finest mesh. */
export async function measure(count, sizes) {
  const group = grid.createLodGroup(sizes ? { ...drone, ...sizes } : { mesh: drone.mesh });
  group.setInstances(field(count));
  viewer.add(group);
  await measureFrame(); // It uploads the meshes.
  const result = await measureFrame();
  group.destroy();
  return result;
}
