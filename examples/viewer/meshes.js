// Meshes made in code. Metres: x to the right, y ahead, z up. They have no normals, so they are shaded flat.

/** An upright prism over an outline of [x, y] points. Its top is `taper` times as wide as its bottom. */
function prism(outline, bottom, top, taper = 1) {
  const n = outline.length;
  const positions = outline.flatMap(([x, y]) => [x, y, bottom, x * taper, y * taper, top]);
  const indices = outline.flatMap((_, i) => {
    const [a, b] = [2 * i, 2 * ((i + 1) % n)];
    const caps = i > 0 && i < n - 1 ? [0, b, a, 1, a + 1, b + 1] : [];
    return [a, b, b + 1, a, b + 1, a + 1, ...caps];
  });
  return { positions, indices };
}

/** A level polygon. */
function plate(outline, z) {
  const indices = outline.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  return { positions: outline.flatMap(([x, y]) => [x, y, z]), indices };
}

function ellipse(sides, width, length = width, [x, y] = [0, 0]) {
  const angles = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
  return angles.map((angle) => [x + width * Math.sin(angle), y + length * Math.cos(angle)]);
}

/** The outline of a bar through the middle, from `[x, y]` to the opposite point. */
function bar([x, y], width) {
  const [dx, dy] = [y, -x].map((value) => (value * width) / 2 / Math.hypot(x, y));
  return [1, -1].flatMap((end) => [1, -1].map((side) => [end * (x + side * dx), end * (y + side * dy)]));
}

function join(...parts) {
  const positions = [];
  const indices = [];
  for (const part of parts) {
    indices.push(...part.indices.map((index) => index + positions.length / 3));
    positions.push(...part.positions);
  }
  return { positions: new Float32Array(positions), indices: new Uint16Array(indices) };
}

const HUBS = [-0.3, 0.3].flatMap((x) => [-0.3, 0.3].map((y) => [x, y]));
const arms = (width) => HUBS.slice(0, 2).map((hub) => bar(hub, width));

/** A quadcopter about a metre across, in 196, 40 and 4 triangles. */
export const drone = {
  mesh: join(
    prism(ellipse(12, 0.12, 0.2), -0.05, 0.07, 0.7),
    ...arms(0.04).map((arm) => prism(arm, -0.015, 0.015)),
    ...HUBS.map((hub) => prism(ellipse(6, 0.035, 0.035, hub), -0.03, 0.06)),
    ...HUBS.map((hub) => plate(ellipse(14, 0.17, 0.17, hub), 0.07)),
  ),
  lod1: join(
    prism(ellipse(5, 0.12, 0.2), -0.05, 0.07, 0.7),
    ...arms(0.04).map((arm) => plate(arm, 0)),
    ...HUBS.map((hub) => plate(ellipse(7, 0.17, 0.17, hub), 0.07)),
  ),
  lod2: {
    positions: new Float32Array([0, 0.45, 0, -0.4, -0.35, 0, 0.4, -0.35, 0, 0, -0.2, 0.18]),
    indices: new Uint16Array([0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2]),
  },
};

/** Marks the camera on the minimap. */
export const arrow = {
  positions: new Float32Array([0, 1, 0, -0.65, -0.8, 0, 0, -0.4, 0, 0.65, -0.8, 0]),
  indices: new Uint16Array([0, 1, 2, 0, 2, 3]),
};
