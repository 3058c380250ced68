// The usual way, in good plain JavaScript: one rotation for a tile, and one geodetic conversion for each cell. It writes
// the same 80 bytes a cell into buffers that it reuses. It makes no code strings, and clips nothing to a polygon.

const RADIANS = Math.PI / 180;
const RADIUS = 6378137;
const ECCENTRICITY_SQUARED = 6.69437999014e-3;
const STEP = RADIANS / 14_400;
const LAYER = 7.73;
const CELLS = 16 * 16 * 32;

/** As many as a budget of 150,000 cells needs. */
const ring = Array.from({ length: 19 }, () => [new Float32Array(16 * CELLS), new Float32Array(4 * CELLS)]);

/** @param {number} west @param {number} south @param {Float32Array[]} buffers */
function generateTile(west, south, [matrices, colors]) {
  const [sinLon, cosLon, sinLat, cosLat] = [Math.sin(west), Math.cos(west), Math.sin(south), Math.cos(south)];
  const radius = RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * sinLat * sinLat);
  const [width, depth] = [radius * cosLat * STEP, radius * STEP];
  const [originX, originY] = [radius * cosLat * cosLon, radius * cosLat * sinLon];
  const originZ = radius * (1 - ECCENTRICITY_SQUARED) * sinLat;
  let m = 0;
  let c = 0;
  for (let y = 0; y < 16; y++) {
    for (let x = 0; x < 16; x++) {
      for (let z = 0; z < 32; z++) {
        const lon = west + (x + 0.5) * STEP;
        const lat = south + (y + 0.5) * STEP;
        const height = (z + 0.5) * LAYER;
        const sine = Math.sin(lat);
        const n = RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
        const fromAxis = (n + height) * Math.cos(lat);
        matrices[m++] = -sinLon * width;
        matrices[m++] = cosLon * width;
        matrices[m++] = 0;
        matrices[m++] = 0;
        matrices[m++] = -sinLat * cosLon * depth;
        matrices[m++] = -sinLat * sinLon * depth;
        matrices[m++] = cosLat * depth;
        matrices[m++] = 0;
        matrices[m++] = cosLat * cosLon * LAYER;
        matrices[m++] = cosLat * sinLon * LAYER;
        matrices[m++] = sinLat * LAYER;
        matrices[m++] = 0;
        matrices[m++] = fromAxis * Math.cos(lon) - originX;
        matrices[m++] = fromAxis * Math.sin(lon) - originY;
        matrices[m++] = (n * (1 - ECCENTRICITY_SQUARED) + height) * sine - originZ;
        matrices[m++] = 1;
        colors[c++] = 0.9;
        colors[c++] = 0.28;
        colors[c++] = 0.3;
        colors[c++] = 1;
      }
    }
  }
}

/** Generates about `cells` cells of level 7, and returns the milliseconds for each. */
export function baselineTimePerCell(cells = 8e6) {
  const tiles = Math.ceil(cells / CELLS);
  const start = performance.now();
  for (let i = 0; i < tiles; i++) {
    generateTile(117 * RADIANS + (i % 64) * 16 * STEP, 39 * RADIANS + (i >> 6) * 16 * STEP, ring[i % ring.length]);
  }
  return (performance.now() - start) / (tiles * CELLS);
}
