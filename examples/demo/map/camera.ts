import type { Bounds, Zone } from 'beidou-grid-wasm';
import {
  BoundingSphere,
  Cartesian3,
  HeadingPitchRange,
  HeadingPitchRoll,
  Math as CesiumMath,
  Matrix4,
  type PerspectiveFrustum,
  type Scene,
  Transforms,
} from 'cesium';
import { linked } from '../link.js';
import { settings } from '../settings.js';
import { effect } from '../signal.js';
import { isDrawn, type Workspace } from '../workspace.js';

const { toDegrees, toRadians } = CesiumMath;
/** The share of the picture that what is framed may fill. */
const FILL = 0.94;
const HEADLINE_PIXELS = 56;
/** The cells of this level, and of coarser ones, may hold a whole town and the camera with it. */
export const COARSE_LEVEL = 3;

interface FrameOptions {
  /** Stays this many times as far away. */
  backOff?: number;
  instantly?: boolean;
}

export function pointsOf({ west, south, east, north, bottom, top }: Bounds): Cartesian3[] {
  const width = east - west + (east < west ? 360 : 0);
  return [0, 0.5, 1].flatMap((across) =>
    [south, north].flatMap((lat) => [bottom, top].map((h) => Cartesian3.fromDegrees(west + across * width, lat, h))),
  );
}

export function frameZones(scene: Scene, zones: readonly Zone[], options?: FrameOptions): void {
  // The ceiling of an unlimited zone is arbitrary, and would leave a small one a speck.
  const tallest = zones.length === 1 ? 3000 : Infinity;
  const boxes = zones.map(({ bounds }) => ({ ...bounds, top: Math.min(bounds.top, bounds.bottom + tallest) }));
  frame(scene, boxes.flatMap(pointsOf), options);
}

/** Shows the scene's zones or, at a level whose cells are larger than those, the cells that they lie in. */
export function frameScene({ grid, scene, source, zones }: Workspace, options?: FrameOptions): void {
  const own = zones().filter((zone) => !isDrawn(zone));
  const { home } = source();
  const boxes = home ? [home] : (own.length > 0 ? own : zones()).map(({ bounds }) => bounds);
  const cellAt = (lon: number, lat: number, height: number) =>
    grid.decode(grid.encode([lon, CesiumMath.clamp(lat, -87, 87), height], settings.level())) as Bounds;
  if (settings.level() <= COARSE_LEVEL) {
    const corners = boxes.flatMap((box) => [
      cellAt(box.west, box.south, box.bottom),
      cellAt(box.east, box.north, box.top),
    ]);
    frame(scene, corners.flatMap(pointsOf), { backOff: 1.2, ...options });
  } else if (zones().length === 1) frameZones(scene, zones(), options);
  else frame(scene, boxes.flatMap(pointsOf), options);
}

/** Moves the camera as close as it can be with all the points in sight. */
export function frame(scene: Scene, points: Cartesian3[], { backOff = 1, instantly }: FrameOptions = {}): void {
  if (points.length === 0) return;
  const sphere = BoundingSphere.fromPoints(points);
  const { clientWidth: width, clientHeight: height } = scene.canvas;
  // A town reads best at a slant, and a country from above with north up.
  const slant = CesiumMath.clamp(1 - Math.log10(sphere.radius / 2e4), 0, 1);
  const [heading, pitch] = [toRadians((width > height ? -30 : -66) * slant), toRadians(-90 + 52 * slant)];
  const toEarth = Transforms.headingPitchRollToFixedFrame(
    sphere.center,
    new HeadingPitchRoll(heading - Math.PI / 2, pitch),
  );
  const toEye = Matrix4.inverseTransformation(toEarth, new Matrix4());
  // Ahead is x, left is y, and up is z.
  const seen = points.map((point) => Matrix4.multiplyByPoint(toEye, point, new Cartesian3()));

  /** Where two sides of the frustum meet when they have closed in on the points. */
  const fit = (axis: 'y' | 'z', slope: number) => {
    const [high, low] = [1, -1].map((side) =>
      seen.reduce((most, p) => Math.max(most, side * p[axis] - slope * p.x), -Infinity),
    );
    return { middle: (high - low) / 2, range: (high + low) / (2 * slope) };
  };
  const perPixel = Math.tan((scene.camera.frustum as PerspectiveFrustum).fov! / 2) / Math.max(width, height);
  const across = fit('y', FILL * width * perPixel);
  const upward = fit('z', FILL * Math.max(height - HEADLINE_PIXELS, height / 2) * perPixel);
  const range = CesiumMath.clamp(Math.max(across.range, upward.range) * backOff, 3, 2e7);
  const target = new Cartesian3(0, across.middle, upward.middle + (HEADLINE_PIXELS * perPixel * range) / backOff);

  // This lets go of a drone that is being followed.
  scene.camera.lookAtTransform(Matrix4.IDENTITY);
  const isStill = instantly || matchMedia('(prefers-reduced-motion: reduce)').matches;
  scene.camera.flyToBoundingSphere(new BoundingSphere(Matrix4.multiplyByPoint(toEarth, target, target)), {
    offset: new HeadingPitchRange(heading, pitch, range),
    duration: isStill ? 0 : 1.2,
  });
}

function isPose(given: string): boolean {
  const numbers = given.split(',').map(Number);
  return numbers.length === 5 && numbers.every((number) => Math.abs(number) < 1e8) && Math.abs(numbers[1]) <= 90;
}

export const linkedCamera = linked<string>('camera', '', (given) => (isPose(given) ? given : undefined));

/** Keeps the camera in the address. Returns a function that writes it there at once. */
export function linkCamera({ camera }: Scene): () => void {
  let saved = '';
  effect(() => {
    if (linkedCamera() === saved || linkedCamera() === '') return;
    const [lon, lat, height, heading, pitch] = linkedCamera().split(',').map(Number);
    const orientation = { heading: toRadians(heading), pitch: toRadians(pitch), roll: 0 };
    camera.setView({ destination: Cartesian3.fromDegrees(lon, lat, height), orientation });
  });
  const save = () => {
    const { longitude, latitude, height } = camera.positionCartographic;
    const degrees = (angles: number[], digits: number) => angles.map((angle) => toDegrees(angle).toFixed(digits));
    const angles = degrees([camera.heading, camera.pitch], 2);
    saved = [...degrees([longitude, latitude], 7), height.toFixed(2), ...angles].join();
    linkedCamera.set(saved);
  };
  camera.moveEnd.addEventListener(save);
  return save;
}
