// The one unit cube that all instances share: four corners for each of its sides.

const SQUARE = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

function side(axis: number, sign: number): number[] {
  return SQUARE.flatMap(([u, v]) => {
    const corner = [0, 0, 0, axis];
    corner[axis] = sign / 2;
    corner[(axis + 1) % 3] = sign * u;
    corner[(axis + 2) % 3] = v;
    return corner;
  });
}

/** x, y, z, and the axis that the side faces. The top comes first, then the bottom. */
export const CORNERS = [2, 0, 1].flatMap((axis) => [...side(axis, 1), ...side(axis, -1)]);

const triangles = [0, 1, 2, 3, 4, 5].flatMap((face) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner));
const edges = [0, 1, 2, 3].flatMap((i) => [i, (i + 1) % 4, 4 + i, 4 + ((i + 1) % 4), i, 4 + (i ^ 1)]);

export const INDICES = [...triangles, ...edges];

/** Stretches of `INDICES`. A face is drawn with the cube's top, whose z the shader ignores. */
export const PARTS = {
  face: { offset: 0, count: 6 },
  fill: { offset: 0, count: triangles.length },
  edges: { offset: triangles.length, count: edges.length },
};
