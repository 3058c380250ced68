import type { Camera, PickRay } from '../api/view.js';
import { checkedVector, checkObject } from '../check.js';
import { GridError, shown } from '../error.js';

/** A camera as the module takes it. */
export function cameraNumbers(camera: Camera): number[] {
  checkObject(camera, 'The camera');
  const { width, height, fovY = 0, orthographicHeight = 0 } = camera;
  const sizes = [width, height, fovY, orthographicHeight];
  if (sizes.some((size) => typeof size !== 'number')) {
    const message = `The camera's width, height, fovY and orthographicHeight must be numbers, not ${shown(sizes)}.`;
    throw new GridError('invalid-camera', message);
  }
  const vector = (name: 'position' | 'direction' | 'up') =>
    checkedVector(camera[name], `The camera's ${name}`, 'invalid-camera');
  return [...vector('position'), ...vector('direction'), ...vector('up'), ...sizes, camera.cull === false ? 1 : 0];
}

/** A ray as the module takes it, and its length. */
export function rayNumbers(ray: PickRay): [number[], number] {
  const origin = checkedVector(ray?.origin, "The ray's origin", 'invalid-ray');
  const direction = checkedVector(ray.direction, "The ray's direction", 'invalid-ray');
  const length = ray.length ?? Infinity;
  if (typeof length === 'number' && length >= 0) return [[...origin, ...direction], length];
  throw new GridError('invalid-ray', `The ray's length is ${shown(length)}, and must be a number of at least 0.`);
}
