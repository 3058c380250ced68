import { Cartesian2, Cartesian3, HeadingPitchRange, Math as CesiumMath, Matrix4, type Scene, Transforms } from 'cesium';
import { byId } from '../dom.js';

const ARROWS: Record<string, [right: number, ahead: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number | undefined> = { '+': 0.8, '=': 0.8, '-': 1.25, _: 1.25 };
/** A share of the distance to the ground, and radians. */
const [STEP, TURN] = [0.05, 0.08];

export function crosshairOf({ canvas }: Scene): Cartesian2 {
  return new Cartesian2(canvas.clientWidth / 2, canvas.clientHeight / 2);
}

export function groundAt(scene: Scene, point: Cartesian2): Cartesian3 | undefined {
  const ray = scene.camera.getPickRay(point);
  return ray && scene.globe.pick(ray, scene);
}

/** The keys move the camera about the place in the middle of the map. */
export function steerByKeys(scene: Scene): void {
  const { camera } = scene;
  byId('globe').addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(ARROWS[event.key] ?? ZOOMS[event.key])) return;
    event.preventDefault();
    camera.cancelFlight();
    const target = groundAt(scene, crosshairOf(scene)) ?? scene.ellipsoid.scaleToGeodeticSurface(camera.positionWC);
    const toEarth = Transforms.eastNorthUpToFixedFrame(target);
    // The heading and the pitch are now those at the target.
    camera.lookAtTransform(toEarth);
    let [heading, pitch] = [Math.atan2(-camera.right.y, camera.right.x), CesiumMath.asinClamped(camera.direction.z)];
    const range = CesiumMath.clamp(Cartesian3.magnitude(camera.position) * (ZOOMS[event.key] ?? 1), 5, 3e7);

    const [right, ahead] = ARROWS[event.key] ?? [0, 0];
    if (event.shiftKey) {
      heading += right * TURN;
      pitch = CesiumMath.clamp(pitch + ahead * TURN, -1.55, -TURN);
    } else {
      const [sin, cos] = [Math.sin(heading) * STEP * range, Math.cos(heading) * STEP * range];
      Matrix4.multiplyByPoint(toEarth, new Cartesian3(right * cos + ahead * sin, ahead * cos - right * sin), target);
    }
    camera.lookAt(target, new HeadingPitchRange(heading, pitch, range));
    camera.lookAtTransform(Matrix4.IDENTITY);
  });
}
