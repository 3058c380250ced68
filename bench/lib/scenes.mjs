// Zones and cameras for the benchmarks.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export { cameraAt, rectangle, sample, settle } from '../../wasm-tests/node/support.mjs';

const LIMITS = { lower: 0, upper: 120, reference: 'ellipsoid' };

/** A ring with ragged sides, the same for the same arguments. */
function blob(lon, lat, radius, vertices) {
  return Array.from({ length: vertices }, (_, i) => {
    const angle = (2 * Math.PI * i) / vertices;
    const reach = radius * (0.85 + 0.1 * Math.sin(9 * angle) + (10 / (vertices + 200)) * Math.sin(i * i));
    return [lon + 1.3 * reach * Math.cos(angle), lat + reach * Math.sin(angle)];
  });
}

const featureOf = (...rings) => ({
  type: 'Feature',
  properties: LIMITS,
  geometry: { type: 'Polygon', coordinates: rings },
});
const collectionOf = (features) => ({ type: 'FeatureCollection', features });

/** Zones of about 1 km, spread evenly over China's east. The first 30 are in the city at 117°E, 39°N. */
export function country(zones, vertices = 12) {
  return collectionOf(
    Array.from({ length: zones }, (_, i) => {
      const [u, v] = [(i * 0.7548776662) % 1, (i * 0.5698402909) % 1];
      const [lon, lat] = i < 30 ? [116.95 + 0.1 * u, 38.95 + 0.1 * v] : [102 + 18 * u, 23 + 15.5 * v];
      return featureOf(blob(lon, lat, 0.005, vertices));
    }),
  );
}

/** One polygon with a hole for each 34 vertices, as land near buildings has. */
export function sieve(vertices) {
  const side = Math.floor(Math.sqrt(vertices / 34));
  const holes = Array.from({ length: side * side }, (_, i) => {
    return blob(23.8 + (1.4 * (i % side)) / side, 56.4 + Math.floor(i / side) / side, 0.3 / side, 24);
  });
  return collectionOf([featureOf(blob(24.5, 56.9, 1.2, vertices - 24 * holes.length), ...holes)]);
}

/** A gzipped file from the folder in BDG_DATA, if that is set. docs/performance.md says where to get them. */
export function realFile(name) {
  return process.env.BDG_DATA ? JSON.parse(gunzipSync(readFileSync(join(process.env.BDG_DATA, name)))) : undefined;
}

/** How to load those: the same limits for all. */
export const sameLimits = { zone: () => LIMITS };
