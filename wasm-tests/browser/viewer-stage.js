// Runs in the page, beside stage.js: viewers on small canvases, and a watch on what they do with WebGL.
import { Picture } from './stage.js';

/** Nothing but black behind the zones. */
export const BARE = { globe: false, compass: false, background: 'black' };

export function addCanvas(css = 'width: 240px; height: 180px') {
  const canvas = document.createElement('canvas');
  canvas.style.cssText = `display: block; ${css}`;
  document.body.prepend(canvas);
  return canvas;
}

export async function nextFrames(count) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

export async function pictureOf(viewer, canvas) {
  await viewer.settled();
  return new Picture(canvas);
}

/** Gives a Cesium scene the camera that a viewer has for this pose. */
export function aim({ scene }, { position, heading = 0, pitch = -90, orthographicHeight }) {
  const aspectRatio = scene.canvas.clientWidth / scene.canvas.clientHeight;
  const fov = 2 * Math.atan(aspectRatio * Math.tan(Math.PI / 8));
  scene.camera.frustum = orthographicHeight
    ? new Cesium.OrthographicFrustum({ aspectRatio, width: 1 })
    : new Cesium.PerspectiveFrustum({ aspectRatio, fov, near: 0.1 });
  const orientation = { heading: Cesium.Math.toRadians(heading), pitch: Cesium.Math.toRadians(pitch) };
  scene.camera.setView({ destination: Cesium.Cartesian3.fromDegrees(...position), orientation });
  if (orthographicHeight) scene.camera.frustum.width = aspectRatio * orthographicHeight;
}

/** Keeps the objects that are alive on a context, and the triangles and instances of each instanced draw. */
export function watch(gl) {
  const seen = { alive: new Set(), draws: [] };
  const after = (name, note) => {
    const call = gl[name];
    gl[name] = (...args) => {
      const result = call.apply(gl, args);
      note(result, ...args);
      return result;
    };
  };
  for (const kind of ['Buffer', 'VertexArray', 'Texture', 'Renderbuffer', 'Framebuffer', 'Program', 'Shader']) {
    after(`create${kind}`, (made) => seen.alive.add(made));
    after(`delete${kind}`, (_, gone) => seen.alive.delete(gone));
  }
  after('drawElementsInstanced', (_, mode, count, type, offset, instances) => seen.draws.push([count / 3, instances]));
  return seen;
}

/** The code of the GridError that an action throws or rejects with. */
export async function refusalOf(action) {
  try {
    await action();
  } catch (error) {
    return error instanceof BeidouGrid.GridError ? error.code : String(error);
  }
}
