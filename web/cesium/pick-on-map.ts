import type { Vec3 } from '../api/cells.js';
import type { PickedCell } from '../api/view.js';
import type { View } from '../view/view.js';
import type { Vector } from './internals.js';
import type { Space } from './space.js';

/** Metres, above any ceiling in use. */
const SKY = 1e5;
const FARTHEST = 2e7;

/** A straight ray over a flat map is a curve over the Earth. It is followed in chords, which grow with the distance. */
export function pickOnMap(
  view: View,
  space: Space,
  ray: { origin: Vector; direction: Vector },
): PickedCell | undefined {
  const { origin, direction } = ray;
  const at = (t: number): Vector => ({
    x: origin.x + t * direction.x,
    y: origin.y + t * direction.y,
    z: origin.z + t * direction.z,
  });
  const along = (from: Vec3, to: Vec3, length?: number) =>
    view.pick({ origin: from, direction: [to[0] - from[0], to[1] - from[1], to[2] - from[2]], length });
  if (space.isFromAbove)
    return along(space.earthFixed({ ...origin, x: SKY }), space.earthFixed({ ...origin, x: 0 }), 2 * SKY);

  // A chord of length c strays c² / 50,000 km from the curve: here, under 1/2,000 of its distance from the eye.
  for (let t = 0, chord = 300; t < FARTHEST && at(t).x > -SKY; t += chord, chord = Math.sqrt(2e4 * t)) {
    if (Math.min(at(t).x, at(t + chord).x) > SKY) continue;
    const [from, to] = [space.earthFixed(at(t)), space.earthFixed(at(t + chord))];
    const cell = along(from, to, Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]));
    if (cell) return cell;
  }
  return undefined;
}
