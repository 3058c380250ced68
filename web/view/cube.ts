// The one unit cube that all instances share.

/** x, y and z: round the top, then round the bottom. */
export const CORNERS = [0.5, -0.5].flatMap((z) => [-0.5, -0.5, z, 0.5, -0.5, z, 0.5, 0.5, z, -0.5, 0.5, z]);

const around = (part: (corner: number, next: number) => number[]) => [0, 1, 2, 3].flatMap((i) => part(i, (i + 1) % 4));

// The first four indices of the top and of the bottom are all new, so vertices are shaded four at a time.
const triangles = [0, 1, 2, 3, 0, 2, 4, 6, 5, 7, 6, 4, ...around((i, j) => [4 + i, 4 + j, j, 4 + i, j, i])];
const edges = around((i, j) => [i, j, 4 + i, 4 + j, i, 4 + i]);

export const INDICES = [...triangles, ...edges];

/** Stretches of `INDICES`. A face is drawn with the cube's top, whose z the shader ignores. */
export const PARTS = {
  face: { offset: 0, count: 6, corners: 4 },
  fill: { offset: 0, count: triangles.length, corners: 8 },
  edges: { offset: triangles.length, count: edges.length, corners: 8 },
};
