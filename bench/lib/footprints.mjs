// Cities of buildings, as the bytes of a GeoJSON file.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** A fixed sequence from 0 to 1. */
export function sequence(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Blocks of 40 m in Tianjin, each with a building of 4 to 14 corners, in no order. */
export function madeUpCity(buildings) {
  const random = sequence(buildings);
  const side = Math.ceil(Math.sqrt(buildings));
  const features = Array.from({ length: buildings }, (_, i) => {
    const block = (i * 7919) % buildings;
    const [corners, turn] = [4 + Math.floor(11 * random()), 6.3 * random()];
    const ring = Array.from({ length: corners }, (_, corner) => {
      const [angle, reach] = [turn + (2 * Math.PI * corner) / corners, 0.35 + 0.15 * random()];
      const east = (block % side) + reach * Math.cos(angle);
      const north = Math.floor(block / side) + reach * Math.sin(angle);
      return [117 + 4.6e-4 * east, 39 + 3.6e-4 * north].map((degrees) => Number(degrees.toFixed(6)));
    });
    const properties = { height: Math.round(10 + 90 * random() ** 3) };
    return { type: 'Feature', properties, geometry: { type: 'Polygon', coordinates: [[...ring, ring[0]]] } };
  });
  return Buffer.from(JSON.stringify({ type: 'FeatureCollection', features }));
}

/** Of a gzipped file in the folder BDG_DATA, if that is set. */
export function realBytes(name) {
  return process.env.BDG_DATA ? gunzipSync(readFileSync(join(process.env.BDG_DATA, name))) : undefined;
}

export const buildingLimits = ({ height }) => ({ lower: 0, upper: height || 1, reference: 'ellipsoid' });
