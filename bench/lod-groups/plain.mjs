// What a LOD group's view does on each frame, as a careful author would write it in JavaScript: typed arrays, no
// allocation, and all that does not depend on the camera worked out beforehand.

/** The sphere around all the meshes. */
function boundsOf(meshes) {
  const points = meshes.flatMap(({ positions }) =>
    Array.from({ length: positions.length / 3 }, (_, i) => [...positions.subarray(3 * i, 3 * i + 3)]),
  );
  const along = (axis) => points.map((point) => point[axis]);
  const middle = [0, 1, 2].map((axis) => (Math.min(...along(axis)) + Math.max(...along(axis))) / 2);
  return { middle, radius: Math.max(...points.map((point) => Math.hypot(...point.map((v, i) => v - middle[i])))) };
}

export class PlainChooser {
  /** `all` is a level with every instance in it, relative to `origin`. */
  constructor(meshes, thresholds, all, origin) {
    const { count } = all;
    const { middle, radius } = boundsOf(meshes);
    this.thresholds = Float64Array.from(thresholds);
    this.matrices = all.matrices.slice();
    this.colors = all.colors.slice();
    this.spheres = new Float64Array(4 * count).fill(radius);
    for (let i = 0; i < count; i++) {
      const m = this.matrices.subarray(16 * i);
      for (let axis = 0; axis < 3; axis++) {
        const toMiddle = m[axis] * middle[0] + m[4 + axis] * middle[1] + m[8 + axis] * middle[2];
        this.spheres[4 * i + axis] = origin[axis] + m[12 + axis] + toMiddle;
        m[12 + axis] = -toMiddle;
      }
    }
    this.previous = new Uint8Array(count);
    this.levels = meshes.map(() => ({
      count: 0,
      matrices: new Float32Array(16 * count),
      colors: new Float32Array(4 * count),
    }));
  }

  update({ position, direction, up, width, height, fovY }) {
    const { thresholds, matrices, colors, spheres, previous, levels } = this;
    const [ex, ey, ez] = position;
    const [ax, ay, az] = direction;
    const [ux, uy, uz] = up;
    const [rx, ry, rz] = [ay * uz - az * uy, az * ux - ax * uz, ax * uy - ay * ux];
    const slantY = Math.tan(fovY / 2);
    const slantX = (slantY * width) / height;
    const [secantX, secantY] = [Math.hypot(1, slantX), Math.hypot(1, slantY)];
    for (const level of levels) level.count = 0;

    for (let i = 0; i < previous.length; i++) {
      const x = spheres[4 * i] - ex;
      const y = spheres[4 * i + 1] - ey;
      const z = spheres[4 * i + 2] - ez;
      const radius = spheres[4 * i + 3];
      const depth = x * ax + y * ay + z * az;
      if (depth < -radius) continue;
      if (Math.abs(x * rx + y * ry + z * rz) > slantX * depth + secantX * radius) continue;
      if (Math.abs(x * ux + y * uy + z * uz) > slantY * depth + secantY * radius) continue;

      const size = radius / (slantY * Math.sqrt(x * x + y * y + z * z));
      let rung = 0;
      while (rung < thresholds.length && size < thresholds[rung] * (previous[i] > rung ? 1.1 : 1)) rung++;
      previous[i] = rung;
      if (rung === thresholds.length) continue;

      const level = levels[rung];
      const slot = level.count++;
      const { matrices: toMatrices, colors: toColors } = level;
      for (let k = 0; k < 12; k++) toMatrices[16 * slot + k] = matrices[16 * i + k];
      toMatrices[16 * slot + 12] = matrices[16 * i + 12] + x;
      toMatrices[16 * slot + 13] = matrices[16 * i + 13] + y;
      toMatrices[16 * slot + 14] = matrices[16 * i + 14] + z;
      toMatrices[16 * slot + 15] = 1;
      for (let k = 0; k < 4; k++) toColors[4 * slot + k] = colors[4 * i + k];
    }
    return { levels };
  }
}
