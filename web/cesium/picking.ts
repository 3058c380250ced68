// From the points and rays of a Cesium scene to those of a view.

import type { PickRay } from '../api/view.js';
import { GridError, shown } from '../error.js';
import { chordOf } from '../view/chords.js';
import type { FrameState, SceneCamera, SceneRay, Vector } from './internals.js';
import { type Space, toArray } from './space.js';

/** Metres, above any ceiling in use. */
const SKY = 1e5;
const FARTHEST = 2e7;

const dot = (a: Vector, b: Vector) => a.x * b.x + a.y * b.y + a.z * b.z;
const along = (from: Vector, t: number, { x, y, z }: Vector): Vector => ({
  x: from.x + t * x,
  y: from.y + t * y,
  z: from.z + t * z,
});

export function checkWindowPosition(position: { x: number; y: number }): void {
  if (Number.isFinite(position?.x) && Number.isFinite(position.y)) return;
  throw new GridError('invalid-position', `${shown(position)} is not a window position, { x, y }.`);
}

/** The ray down the middle of the narrow frustum of Cesium's own pick. */
export function rayOfPickPass({ camera, cullingVolume: { planes } }: FrameState): SceneRay {
  let { positionWC: origin, directionWC: direction } = camera;
  for (const [first, second] of [planes.slice(0, 2), planes.slice(2, 4)]) {
    const across = along(first, -1, second);
    origin = along(origin, -(dot(across, origin) + first.w - second.w) / dot(across, across), across);
  }
  const [a, b] = [along(planes[0], -1, planes[1]), along(planes[2], -1, planes[3])];
  const middle = { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
  direction = along({ x: 0, y: 0, z: 0 }, Math.sign(dot(middle, direction)) / Math.sqrt(dot(middle, middle)), middle);
  return { origin, direction };
}

/** How far along a ray the terrain hides what is behind it. Cesium lets it do so only when told to. */
export function reachOf(ray: SceneRay, { _scene: scene }: SceneCamera): number {
  const { globe } = scene;
  const hit = globe?.show && globe.depthTestAgainstTerrain ? globe.pickWorldCoordinates(ray, scene) : undefined;
  return hit ? dot(along(hit, -1, ray.origin), ray.direction) : Infinity;
}

/** Earth-fixed rays that follow one of the scene. Over a flat map it is a curve, whose chords grow with the distance. */
export function* chordsOf(
  space: Space,
  { origin, direction }: SceneRay,
  reach = Infinity,
): Generator<PickRay, void, void> {
  const chord = (start: Vector, end: Vector) => chordOf(space.earthFixed(start), space.earthFixed(end));
  if (!space.isFlat) return yield { origin: toArray(origin), direction: toArray(direction), length: reach };
  if (space.isFromAbove) return yield chord({ ...origin, x: SKY }, { ...origin, x: -SKY });

  // A chord of length c strays c² / 50,000 km from the curve: here, under 1/2,000 of its distance from the eye.
  const at = (t: number) => along(origin, Math.min(t, reach), direction);
  for (let t = 0, size = 300; t < Math.min(reach, FARTHEST) && at(t).x > -SKY; t += size, size = Math.sqrt(2e4 * t)) {
    if (Math.min(at(t).x, at(t + size).x) <= SKY) yield chord(at(t), at(t + size));
  }
}
