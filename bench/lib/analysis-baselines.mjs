// What a user would otherwise write or pick, for zones with level limits in one small region.
import Flatbush from 'flatbush';
import { GeometryFactory } from 'jsts/org/locationtech/jts/geom.js';
import GeoJSONReader from 'jsts/org/locationtech/jts/io/GeoJSONReader.js';
import RelateOp from 'jsts/org/locationtech/jts/operation/relate/RelateOp.js';
import IsValidOp from 'jsts/org/locationtech/jts/operation/valid/IsValidOp.js';
import { indexFeatures } from './flatbush.mjs';

const CELLS_IN_DEGREE = 14_400;
const layerAt = (height) => (Math.log1p(height / 6_378_137) / Math.log1p(Math.PI / 180)) * CELLS_IN_DEGREE;

/** Calls `inside(y, x0, x1)` for the level-7 columns whose centres a ring holds, and then `crossed` for those it cuts. */
function scan(ring, inside, crossed) {
  const [xs, ys] = [ring.map(([lon]) => lon * CELLS_IN_DEGREE), ring.map(([, lat]) => lat * CELLS_IN_DEGREE)];
  const xAt = (i, y) => xs[i] + ((y - ys[i]) * (xs[i - 1] - xs[i])) / (ys[i - 1] - ys[i]);
  for (let y = Math.floor(Math.min(...ys)), north = Math.max(...ys); y < north; y++) {
    const crossings = [];
    for (let i = 1; i < xs.length; i++) if (ys[i] > y + 0.5 !== ys[i - 1] > y + 0.5) crossings.push(xAt(i, y + 0.5));
    crossings.sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2) inside(y, Math.round(crossings[i]), Math.round(crossings[i + 1]));
  }
  for (let i = 1; i < xs.length; i++) {
    const [south, north] = [Math.min(ys[i], ys[i - 1]), Math.max(ys[i], ys[i - 1])];
    for (let y = Math.floor(south); y < north; y++) {
      const a = south === north ? xs[i] : xAt(i, Math.max(y, south));
      const b = south === north ? xs[i - 1] : xAt(i, Math.min(y + 1, north));
      crossed(y, Math.floor(Math.min(a, b)), Math.ceil(Math.max(a, b)));
    }
  }
}

/** The level-7 cells that a polygon without holes overlaps, from the runs of columns in each row. */
export function countByScanline({ geometry, lower, upper }) {
  const [ring] = geometry.coordinates;
  const south = Math.floor(Math.min(...ring.map(([, lat]) => lat)) * CELLS_IN_DEGREE);
  const rows = [];
  const addRun = (y, x0, x1) => (rows[y - south] ??= []).push([x0, x1]);
  scan(ring, addRun, addRun);
  let columns = 0;
  for (const runs of rows) {
    let reached = -Infinity;
    for (const [x0, x1] of runs.sort((a, b) => a[0] - b[0])) {
      columns += Math.max(x1 - Math.max(x0, reached), 0);
      reached = Math.max(reached, x1);
    }
  }
  return columns * (Math.ceil(layerAt(upper)) - Math.floor(layerAt(lower)));
}

/**
 * The level-7 cells that one zone fills and no other overlaps, in a bit for each column and layer. A column's bits are
 * written one at a time, or `byWord` all at once.
 */
export function countFree(permitted, obstacles, byWord) {
  const ring = permitted.geometry.coordinates[0];
  const [west, south] = [0, 1].map((axis) => Math.floor(Math.min(...ring.map((p) => p[axis])) * CELLS_IN_DEGREE));
  const [east, north] = [0, 1].map((axis) => Math.ceil(Math.max(...ring.map((p) => p[axis])) * CELLS_IN_DEGREE));
  const layers = Math.floor(layerAt(permitted.upper));
  const columns = new Uint32Array((east - west) * (north - south));
  let [top, isSet] = [layers, true];
  const fill = (y, x0, x1) => {
    if (y < south || y >= north) return;
    const row = (y - south) * (east - west) - west;
    for (let at = row + Math.max(x0, west), end = row + Math.min(x1, east); at < end; at++) {
      if (byWord) columns[at] = isSet ? (1 << top) - 1 : columns[at] & (-1 << top);
      else for (let z = 0; z < top; z++) columns[at] = isSet ? columns[at] | (1 << z) : columns[at] & ~(1 << z);
    }
  };
  scan(ring, fill, (...run) => ((isSet = false), fill(...run)));
  for (const { geometry, upper } of obstacles) {
    top = Math.min(Math.ceil(layerAt(upper)), layers);
    scan(geometry.coordinates[0], fill, fill);
  }
  let count = 0;
  for (let i = 0; i < columns.length; i++) {
    let bits = columns[i] - ((columns[i] >>> 1) & 0x55555555);
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

/** Returns a function that gives each aircraft's distance to the nearest zone. `metres` is the size of a degree. */
export function nearestFinder(zones, metres, range) {
  const rings = zones.map(({ geometry }) =>
    Float64Array.from(geometry.coordinates[0].flat(), (value, i) => value * metres[i % 2]),
  );
  const index = new Flatbush(zones.length);
  const boxes = rings.map((ring) => {
    const [xs, ys] = [0, 1].map((axis) => ring.filter((_, i) => i % 2 === axis));
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  });
  for (const box of boxes) index.add(...box);
  index.finish();

  function squaredTo(ring, x, y) {
    let [least, isInside] = [Infinity, false];
    for (let i = 2; i < ring.length; i += 2) {
      const [ax, ay, dx, dy] = [ring[i] - x, ring[i + 1] - y, ring[i - 2] - ring[i], ring[i - 1] - ring[i + 1]];
      const t = Math.min(Math.max(-(ax * dx + ay * dy) / (dx * dx + dy * dy), 0), 1) || 0;
      least = Math.min(least, (ax + t * dx) ** 2 + (ay + t * dy) ** 2);
      if (ay > 0 !== ring[i - 1] > y && ax - (ay * dx) / dy > 0) isInside = !isInside;
    }
    return isInside ? 0 : least;
  }

  // The search widens until it has the nearest, and skips the edges of a zone whose box is too far.
  return (positions) =>
    Float32Array.from({ length: positions.length / 3 }, (_, n) => {
      const [x, y, height] = [positions[3 * n] * metres[0], positions[3 * n + 1] * metres[1], positions[3 * n + 2]];
      let best = range ** 2;
      for (
        let radius = 30, inner = -1;
        inner < 0 || inner ** 2 < best;
        inner = radius, radius = Math.min(3 * radius, Math.sqrt(best) + 1e-6)
      ) {
        index.search(x - radius, y - radius, x + radius, y + radius, (i) => {
          const box = boxes[i];
          const [dx, dy] = [Math.max(box[0] - x, x - box[2], 0), Math.max(box[1] - y, y - box[3], 0)];
          const up = Math.max(zones[i].lower - height, height - zones[i].upper, 0) ** 2;
          if (Math.max(dx, dy) > inner && dx * dx + dy * dy + up < best)
            best = Math.min(best, squaredTo(rings[i], x, y) + up);
          return false;
        });
      }
      return best < range ** 2 ? Math.sqrt(best) : Infinity;
    });
}

const reader = new GeoJSONReader(new GeometryFactory());

/** `jsts` throws on any other. */
export const isValid = ({ geometry }) => IsValidOp.isValid(reader.read(geometry));

/** Returns a function that counts the pairs of zones whose insides meet. The shapes are read and indexed beforehand. */
export function overlapCounter(zones) {
  const shapes = zones.map(({ geometry }) => reader.read(geometry));
  const index = indexFeatures(zones);
  return () =>
    zones.reduce((count, a, i) => {
      const box = shapes[i].getEnvelopeInternal();
      const shares = (j) =>
        j > i &&
        a.lower < zones[j].upper &&
        zones[j].lower < a.upper &&
        RelateOp.relate(shapes[i], shapes[j]).get(0, 0) === 2;
      return count + index.search(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY(), shares).length;
    }, 0);
}
