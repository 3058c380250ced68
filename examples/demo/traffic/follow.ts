import { Cartesian3, HeadingPitchRange, Math as CesiumMath, Matrix4, type Scene, Transforms } from 'cesium';
import { effect, type Signal } from '../signal.js';
import type { Fleet } from './fleet.js';

const [PITCH, METRES_BEHIND] = [-0.28, 60];

/** Keeps the camera with a drone. The visitor can still turn round it, and zoom. */
export function followDrone(scene: Scene, fleet: () => Fleet | undefined, followed: Signal<number | undefined>): void {
  const { camera } = scene;
  effect((stale) => {
    const [drones, index] = [fleet(), followed()];
    if (!drones || index === undefined) return;
    const frameOfDrone = () => Transforms.eastNorthUpToFixedFrame(Cartesian3.fromDegrees(...drones.positionOf(index)));
    const heading = CesiumMath.toRadians(drones.headingOf(index));
    camera.cancelFlight();
    camera.lookAtTransform(frameOfDrone(), new HeadingPitchRange(heading, PITCH, METRES_BEHIND));

    const stop = scene.preUpdate.addEventListener(() => {
      // Whatever else moves the camera takes it out of the drone's frame.
      if (camera.transform.equals(Matrix4.IDENTITY)) return followed.set(undefined);
      const frame = frameOfDrone();
      if (!frame.equals(camera.transform)) camera.lookAtTransform(frame, camera.position.clone());
    });
    stale.onabort = () => {
      stop();
      camera.lookAtTransform(Matrix4.IDENTITY);
    };
  });
}
