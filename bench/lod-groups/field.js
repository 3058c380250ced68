// The scene of the benchmark: drones a metre across, spread evenly over the ground that a camera sees, out to 100 m.

const METRES_PER_DEGREE = 111_320;
const [NEAREST, FARTHEST] = [3, 100];

export const PIXELS = 512;
export const POSE = { position: [0, 0, 1.5], heading: 0, pitch: 0 };
/** The same, Earth-fixed. */
export const CAMERA = {
  position: [6378137 + POSE.position[2], 0, 0],
  direction: [0, 0, 1],
  up: [1, 0, 0],
  width: PIXELS,
  height: PIXELS,
  fovY: Math.PI / 4,
};
export const SIZES = { lod1Size: 0.25, lod2Size: 0.11, cullSize: 0.02 };

/** In no order, as a traffic feed would give them. */
export function field(count) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const positions = Array.from({ length: count }, () => {
    const north = Math.sqrt(NEAREST ** 2 + (FARTHEST ** 2 - NEAREST ** 2) * random());
    const east = north * Math.tan(CAMERA.fovY / 2) * (2 * random() - 1);
    return [east / METRES_PER_DEGREE, north / METRES_PER_DEGREE, 3 * random()];
  });
  return {
    positions: Float64Array.from(positions.flat()),
    headings: Float32Array.from(positions, () => 360 * random()),
  };
}
